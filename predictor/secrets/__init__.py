"""Finds passwords and the like, so that they are neither learnt nor built into a model."""
