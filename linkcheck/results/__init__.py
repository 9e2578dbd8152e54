"""A report or an outline in, text out: one module for each format. Nothing here writes a file."""
