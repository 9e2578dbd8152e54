"""What site generators share: the table of routes, reading configs, and putting a page together from its sources."""
