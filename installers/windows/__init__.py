"""The NSIS installer."""
