"""Which words may not be offered, and which only with care."""
