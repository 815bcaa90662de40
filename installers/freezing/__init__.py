"""What goes into the frozen program. `build.spec` puts it together."""
