"""The parts of the window that every feature builds on."""
