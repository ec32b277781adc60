"""Keywords, named datasets and models, topics and tags."""
