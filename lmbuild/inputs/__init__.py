"""Users' files as they come: where they are, how they are packed and encoded, and what they list."""
