"""Functions that several generators call."""
