"""Turns the text around a caret into suggestions."""
