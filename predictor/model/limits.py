"""What a model may hold: `lmbuild` keeps to these, and loading insists on them."""

ORDERS = range(2, 7)
QUANTISED_BITS = range(4, 17)
LARGEST_BACKOFF = 10
"""As a log10. Five of them still give a number that a float can hold."""
LONGEST_TOKEN = 1000
"""In bytes."""
