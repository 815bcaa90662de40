"""The manual and the page of keys, offline."""
