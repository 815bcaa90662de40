"""Takes the place of the usual hook, which would bundle any nltk data on the building machine."""
