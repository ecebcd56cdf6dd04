"""One reader a format. Each has `read(document, collector)`, and is imported only when a file needs it."""
