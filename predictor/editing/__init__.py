"""The rules of the writing surface, as pure functions of the text around the caret."""
