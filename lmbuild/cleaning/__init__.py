"""Corpus files to cleaned sentences: reading, splitting, then case and spelling over the whole."""
