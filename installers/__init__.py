"""Freezes Foreword, packs it for this system, and tests the result. See docs/building/installers.md."""
