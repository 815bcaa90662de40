"""Underlines for unknown words, and their corrections."""
