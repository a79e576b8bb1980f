"""An upload past a limit is refused by name, within a cap on memory and time."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from benchmark_core.selections import read_records
from benchmark_core.tables.data import read_data_table
from tests.core.readers.oversized import UPLOADS
from tests.core.readers.saving import DATASETS, problems


@pytest.fixture(scope="module")
def refusals():
    if sys.platform != "linux":
        pytest.skip("only Linux enforces a cap on memory")
    command = [sys.executable, "-m", "tests.core.readers.oversized"]
    return json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[3]))


@pytest.mark.parametrize("name", UPLOADS)
def test_the_refusal_names_the_limit(name, refusals):
    assert UPLOADS[name][1] in refusals[name]


def test_parsed_records_have_the_same_limits():
    nested = []
    for _ in range(5000):
        nested = [nested]
    assert "20 levels" in problems(read_records, nested, DATASETS)[0].message
    assert "500,000 rows" in problems(read_records, [{}] * 500_001, DATASETS)[0].message


def test_data_tables_have_limits_of_their_own():
    assert "2,000,000 rows" in problems(read_data_table, b"1,2\n" * 2_000_002, "a.csv")[0].message


def test_reading_results_needs_no_heavy_library():
    code = "import sys, benchmark_core.selections; print({'numpy', 'pandas', 'openpyxl'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
