"""The on-screen keyboard."""
