"""A config in, a model of the site out. Each generator has a package here, and `kit` has what they share."""
