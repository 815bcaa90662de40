"""The My Words window: words, topics and snippets."""
