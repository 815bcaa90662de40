"""The text widget. It knows nothing of files or models."""
