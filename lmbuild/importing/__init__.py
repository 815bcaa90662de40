"""Another toolkit's ARPA file to a model that can be packed."""
