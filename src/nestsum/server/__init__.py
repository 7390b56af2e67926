"""The HTTP API and its app."""
