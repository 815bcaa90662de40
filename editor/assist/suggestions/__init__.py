"""From the predictor's ranked words to chips, and from a chosen chip to an edit."""
