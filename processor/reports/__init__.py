"""Putting things into words and pictures: Markdown from templates, HTML from Markdown, and the map."""
