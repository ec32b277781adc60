"""Identity, merging, dates and corrections."""
