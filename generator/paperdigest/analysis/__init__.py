"""Headline, summary, tags and related papers. docs/quality.md gives the method and its figures."""
