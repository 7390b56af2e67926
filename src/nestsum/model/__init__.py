"""Model folders, and one score for each sentence."""
