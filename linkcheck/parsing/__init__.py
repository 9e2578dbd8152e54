"""Turning a file or a downloaded body into a Reply, in this process or in worker processes."""
