"""From corpora to a model folder."""
