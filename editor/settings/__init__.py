"""The writer's preferences: where they are kept, and the dialog that changes them."""
