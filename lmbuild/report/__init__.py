"""A corpus described in one HTML page that needs no other file and runs no script."""
