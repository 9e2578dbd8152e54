"""A tree's documents and sites' sources, read and judged by path. It requests nothing and writes nothing."""
