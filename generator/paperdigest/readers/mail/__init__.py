"""Saved mail (`.eml`, `.mbox`). All of it is private but the papers, so nothing is kept unless it shows that it is one.

`mime` finds the parts, `bodies` and `html_text` their text, and `screening` what of it the ordinary readers may see.
"""
