"""What a sentence of a paper does: the role network's inputs, and its match with the abstract."""
