"""Discourse trees over sentences: the trained RST parser, and trees that users supply."""
