"""A document as arrays, for training and inference alike."""
