"""The main window, which wires the features together, and its menus and settings dialog."""
