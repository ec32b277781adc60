"""Words, sentences, phrases, and how likely a title is to hold each word."""
