"""Ways to write without a steady hand or easy reading. Each mode is imported when it is turned on."""
