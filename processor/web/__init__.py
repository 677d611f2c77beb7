"""The web pages. Every link between them is relative, so they work under any prefix and as static files."""
