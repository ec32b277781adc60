"""All that knows MkDocs or Pagefind."""
