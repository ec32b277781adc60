"""What a query means, and the index that the browser searches."""
