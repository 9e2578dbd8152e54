"""A Job in, an Outcome out: from the web, the disk, a browser or a cluster."""
