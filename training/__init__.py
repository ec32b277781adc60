"""Fits the model data that ships in `paperdigest/analysis/data`. Run `python -m training SHARED`."""
