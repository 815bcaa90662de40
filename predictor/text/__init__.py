"""What a word, a token and a sentence are. Training and typing share these definitions."""
