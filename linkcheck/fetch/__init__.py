"""One hop on the web, through the transport, a browser or a cluster."""
