"""Choosing without a click: by resting the pointer, or by a switch while a highlight moves."""
