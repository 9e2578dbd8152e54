"""Problems in, problems out: the line to edit, old or new, what to write there, and the fix."""
