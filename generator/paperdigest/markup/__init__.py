"""Abstract text in; safe markup and plain text out."""
