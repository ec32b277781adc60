"""Commands that look after a digest's folder: `init` and `add`."""
