"""From the sources' probabilities to the list that is shown."""
