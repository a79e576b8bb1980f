"""Collections, datasets, their truth and their downloads."""
