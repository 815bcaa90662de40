"""macOS: the Accessibility API reads, Quartz events type, and Carbon holds the hot keys."""
