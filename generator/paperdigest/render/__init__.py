"""The catalogue in; the pages of a docs folder, a newsletter or an export out. It only reads the catalogue."""
