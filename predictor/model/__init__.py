"""A model folder, opened for querying."""
