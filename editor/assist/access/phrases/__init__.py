"""The phrase bank, for people who speak through Foreword."""
