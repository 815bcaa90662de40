"""Open documents: their tabs, their files, and the questions asked before text could be lost."""
