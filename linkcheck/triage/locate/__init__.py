"""Finding the line on which a link was written."""
