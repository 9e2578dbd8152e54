"""What the caller asks for: settings, config files, targets and secrets."""
