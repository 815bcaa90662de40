"""The archive, with its desktop entry."""
