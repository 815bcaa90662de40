"""Downloading the neural model, and turning it on and off."""
