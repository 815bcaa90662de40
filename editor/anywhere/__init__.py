"""Suggestions in the text fields of other programs."""
