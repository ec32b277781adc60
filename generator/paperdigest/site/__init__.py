"""All that knows MkDocs or Pagefind."""

GENERATOR = "paperdigest"  # marks the files that we give to MkDocs
