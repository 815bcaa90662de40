"""Slow work, kept off the UI thread: on a worker thread, or in another process."""
