"""The headline that needs no large model: a phrase in the abstract's own words."""
