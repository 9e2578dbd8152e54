"""Bytes in, links and anchors out. Nothing here touches the network or the disk."""
