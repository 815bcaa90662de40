"""X11, and GNOME on Wayland. Both are read through AT-SPI, the accessibility bus."""
