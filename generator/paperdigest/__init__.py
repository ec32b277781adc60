"""Paper Digest. Its public surface is the command line and the MkDocs plugin; every module here is private."""
