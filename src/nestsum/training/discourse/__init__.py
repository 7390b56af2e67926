"""Training the discourse parser on a treebank."""
