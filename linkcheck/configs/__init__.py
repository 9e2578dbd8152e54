"""JavaScript, Python, YAML and TOML, read as data. What only running them would tell is Unknown."""
