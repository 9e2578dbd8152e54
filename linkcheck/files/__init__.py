"""The disk and git: trees of files, walking them, and writing a file safely."""
