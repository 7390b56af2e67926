"""What training keeps on disk between runs."""
