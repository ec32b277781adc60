"""One step of the fold. What is derived for a paper depends on its own issue and those before it."""
