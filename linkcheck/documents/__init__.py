"""Bytes in, links and anchors out, with one Format for each kind of file. Nothing here touches the disk."""
