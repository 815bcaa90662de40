"""The writer's preferences: where they are kept, and the controls that change them."""
