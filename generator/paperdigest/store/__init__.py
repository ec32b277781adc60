"""What stays on disk between commands: the cache, output folders, locks and saved files."""
