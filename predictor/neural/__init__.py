"""The optional neural model: fetching, converting, running, and turning its tokens into words."""
