"""Files as a site: where they are, which of them to read, and how to write one safely."""
