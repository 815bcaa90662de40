"""From the scorers' probabilities to the list that is shown."""
