"""A crawled site in, problems out. Nothing here touches the network or the disk."""
