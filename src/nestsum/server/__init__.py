"""The HTTP API, and the app that uses it."""
