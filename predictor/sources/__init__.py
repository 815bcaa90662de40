"""What the text itself says about the next word, beside the model."""
