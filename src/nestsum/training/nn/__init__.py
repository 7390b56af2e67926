"""PyTorch modules, one for each block of the papers."""
