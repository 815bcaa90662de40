"""Everything that predicts the next word, each behind the one interface in `interface.py`."""
