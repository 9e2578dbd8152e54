"""JavaScript, TypeScript and JSON."""
