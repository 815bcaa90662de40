"""Choosing a model for each document, and building new ones."""
