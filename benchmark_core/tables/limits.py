"""How large an upload may be. Every limit lies well above real use."""

from dataclasses import dataclass

MB = 1_000_000

MAX_RESULTS_BYTES = 20 * MB
MAX_DATASET_BYTES = 200 * MB

MAX_MEMBERS = 5_000  # of a ZIP, with the parts of its workbooks
MAX_SHEETS = 50
MAX_COLUMNS = 2_000
MAX_CELL = 128_000  # characters: room to list the most columns under the longest names
MAX_LINE = 1_000_000
MAX_NAME = 63  # MATLAB cuts longer names
MAX_NESTING = 20
MAX_HEAD = 300  # rows in which the header must stand
MAX_PROBLEMS = 50
MAX_NOTES = 40
MAX_REPLICATES = 1_000
MIN_ROWS = 10  # of a shared replicate


@dataclass(frozen=True)
class Limits:
    """Totals for one upload, however many files it holds."""

    size: int
    inflated: int
    rows: int
    cells: int
    elements: int  # of JSON and of a workbook's XML, which cost far more to read than cells of text


RESULTS = Limits(size=MAX_RESULTS_BYTES, inflated=50 * MB, rows=500_000, cells=5_000_000, elements=2_000_000)
DATA = Limits(size=MAX_DATASET_BYTES, inflated=400 * MB, rows=2_000_000, cells=40_000_000, elements=5_000_000)
