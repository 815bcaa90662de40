"""A model in memory to its files: ARPA, KenLM binary, successor index and manifest."""
