"""Themes, and the settings for how text looks."""
