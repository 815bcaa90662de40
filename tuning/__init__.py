"""Scripts that fit the numbers in `resources/`. Each says how to run it."""
