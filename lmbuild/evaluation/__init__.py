"""How good a model is: its scores on held-out text, and a study of the choices behind it."""
