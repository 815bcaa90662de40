"""Windows: classic Edit controls by message, and all other fields through UI Automation."""
