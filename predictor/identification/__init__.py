"""Tells which language a paragraph is in, without loading any model."""
