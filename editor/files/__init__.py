"""Bytes on disk to lines of text and back, exactly. Nothing here shows a dialog."""
