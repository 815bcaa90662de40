"""Word documents. A save changes the paragraphs that were edited, and leaves the rest of the file."""
