"""The application bundle and its disk image."""
