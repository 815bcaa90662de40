"""Arrays that may be larger than memory, and the few operations that a build needs on them."""
