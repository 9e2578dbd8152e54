"""The nouns that every other package shares, and the rules about addresses that need nothing else."""
