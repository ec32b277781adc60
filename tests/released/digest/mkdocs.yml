site_name: The Teapot Digest
site_url: https://example.org/digest/
docs_dir: content/pages
theme:
  name: material
  font: false
plugins:
  - paperdigest:
      fetch:
        arxiv_categories: [cs.CL]
        arxiv_queries: []
        huggingface: false
        feeds: []
        overlap_days: 4
      keep: {words: [], categories: [], topics: []}
      leave_out: {words: [vampire], categories: [], topics: []}
      semantic: false
      full_issues: 3
      size_limit_mb: 500
