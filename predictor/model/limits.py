"""Bounds on a model's order, quantisation, back-offs and token length, for building and for loading."""

ORDERS = range(2, 7)
QUANTISED_BITS = range(4, 17)
LARGEST_BACKOFF = 10
"""As a log10. A 6-gram model backs off at most five times, and the product must fit in a float."""
LONGEST_TOKEN = 1000
"""In bytes."""
