"""Suggesting what to write instead, and writing it."""
