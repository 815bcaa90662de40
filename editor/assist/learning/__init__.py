"""Learning what the writer typed and kept, and letting them see and change it."""
