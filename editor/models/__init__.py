"""Choosing, building and downloading models."""
