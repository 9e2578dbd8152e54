"""The map and the list of links, each made from a crawled site."""
