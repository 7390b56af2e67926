"""Training the ranker for questions, and its word vectors."""
