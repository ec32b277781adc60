site_name: Test digest
site_url: https://example.org/digest/
docs_dir: content/pages
theme: {name: material}
plugins:
  - paperdigest: {"queries": {"Kettles": "kettles"}}
