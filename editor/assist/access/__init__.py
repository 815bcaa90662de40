"""Ways to write without a steady hand or easy reading."""
