"""Entries: checking, storing, scoring and withdrawing them."""
