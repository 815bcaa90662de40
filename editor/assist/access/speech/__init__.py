"""Speech with the system's voices."""
