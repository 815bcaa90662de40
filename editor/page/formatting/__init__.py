"""What differs between a page of plain text, of Markdown and of a Word document."""
