"""Fits the model data that ships in `paperdigest/analysis/models`. Run `python -m training SHARED`."""
