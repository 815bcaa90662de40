"""Suggestions in other programs, on a private X server. The tests use these helpers too."""
