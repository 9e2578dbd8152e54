"""A report or an site_map in, text out: one module for each format. Nothing here writes a file."""
