"""From corpora to batches of examples."""
