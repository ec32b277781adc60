"""What a paper is about as numbers, and which papers are close."""
