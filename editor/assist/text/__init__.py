"""What the assistant knows of a text field: its text, its caret, and what was typed there."""
