"""From lines to passages in reading order."""
