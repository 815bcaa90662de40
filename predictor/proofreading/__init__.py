"""Finds the mistakes in finished text."""
