"""Treats the typed letters as noisy evidence of the word that was meant."""
