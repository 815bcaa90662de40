"""Commands for working on Foreword. They are not installed."""
