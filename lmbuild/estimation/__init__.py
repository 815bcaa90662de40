"""Sentences to an interpolated modified Kneser-Ney model: count, discount, prune, interpolate."""
