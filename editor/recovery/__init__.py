"""Private copies of unsaved text, which outlive a crash."""
