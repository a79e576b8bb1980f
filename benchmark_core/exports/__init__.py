"""Tables and citations for a paper. Whatever users typed stays text."""

from benchmark_core.exports.latex import bibtex
from benchmark_core.exports.tables import Table

__all__ = ["Table", "bibtex"]
