"""Ranking entries, and asking whether their differences are real. Pure functions over packed results."""
