"""Telling old findings from new ones."""
