"""Settling doubt by what lies beyond the sources. steps.py has the order."""
