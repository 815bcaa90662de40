"""Trains the small recurrent model that stands beside the n-grams."""
