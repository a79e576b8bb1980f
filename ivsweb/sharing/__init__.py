"""Datasets that users share, from upload to approval."""
