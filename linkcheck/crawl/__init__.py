"""Deciding what to visit, and when. The coordinator alone owns the state of a crawl."""
