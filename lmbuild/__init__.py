"""Turns a corpus into cleaned sentences and a KenLM model."""
