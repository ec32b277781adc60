"""All that knows MkDocs or Zensical. `build.py` tells a build in order."""
