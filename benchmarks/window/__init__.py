"""Everything that is done through the editor's window."""
