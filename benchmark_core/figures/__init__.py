"""Tables in, Plotly figures out.

A figure is a plain `{"data": ..., "layout": ...}`: Plotly's own classes take longer to check one than
a page may take in all, so the tests do that.
"""

from benchmark_core.figures.preview import data_preview

__all__ = ["data_preview"]
