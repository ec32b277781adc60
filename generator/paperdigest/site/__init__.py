"""All that knows MkDocs, Zensical or Pagefind. `build.py` tells a build in order."""
