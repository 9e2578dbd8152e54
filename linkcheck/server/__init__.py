"""The language server. It has no rule of its own about links, and it requests and writes nothing."""
