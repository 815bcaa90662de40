"""The choices that a first start offers beside the page."""
