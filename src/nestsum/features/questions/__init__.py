"""What the ranker for questions reads: an index of a document, and how a query matches it."""
