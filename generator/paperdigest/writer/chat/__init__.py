"""Cards and stories from a server that speaks the OpenAI chat API."""
