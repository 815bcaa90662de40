"""Marks on mistakes, and their corrections."""
