import hashlib
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from latex2mathml.converter import convert

from benchmark_core import DATASETS, load_replicate
from benchmark_core.datasets.blind import round_sources
from benchmark_core.datasets.catalogue import suite_source
from benchmark_core.datasets.csvformat import parse_csv
from benchmark_core.datasets.info import DatasetInfo
from benchmark_core.problems import InputError
from tests.core.datasets.files import suite_files

CHECKSUMS = dict(line.split() for line in Path(__file__).with_name("checksums.txt").read_text().splitlines())
SOURCES = {name: suite_source(name) for name in DATASETS} | round_sources("R1", "a test's seed")

# The paper's Table 1: N, K and P.
TABLE_1 = {
    "AR1": (500, 1, 15),
    "AR9_500": (500, 3, 15),
    "AR9_70": (70, 3, 15),
    "TAR1": (500, 1, 15),
    "TAR2": (500, 2, 15),
    "NL_500": (500, 3, 15),
    "NL_70": (70, 3, 15),
    "NL2": (500, 3, 15),
    **{f"Bank_{kind}": (400, 8, 32) for kind in ("fm", "fh", "nm", "nh")},
    **{f"Friedman_c{c}_{p}_{level}": (250, 5, p) for c, p in [(0, 10), (0, 50), (25, 10)] for level in "mh"},
    **{f"Salinity_5_{level}": (4120, 3, 80) for level in "lmh"},
    **{f"Salinity_10_{level}": (4115, 3, 160) for level in "lmh"},
    "Kentucky": (4739, 4, 21),
    "Miller": (200, 2, 3),
}


def having(flag):
    return {name for name, info in DATASETS.items() if flag in info.properties}


def named(*prefixes):
    return {name for name in DATASETS if name.startswith(prefixes)}


def test_the_suite_is_the_papers_table_1():
    assert [(name, (info.n, info.k, info.p)) for name, info in DATASETS.items()] == list(TABLE_1.items())
    assert {info.replicates for info in DATASETS.values()} == {30}


def test_the_property_flags_follow_the_recipes():
    assert having("high_noise") == named("AR", "TAR") | {name for name in DATASETS if name.endswith("h")}
    assert having("nonlinear") == named("NL", "Bank_n", "Friedman")
    assert having("non_gaussian") == named("NL", "Bank", "Kentucky", "Miller")
    assert having("collinear") == named("AR", "TAR", "NL2", "Friedman_c25", "Salinity", "Kentucky", "Miller")
    assert having("interdependent") == {"Miller"}
    assert having("incomplete") == named("Bank")
    assert having("partially_synthetic") == named("Salinity", "Kentucky")


@pytest.mark.parametrize("name", DATASETS)
def test_published_content_never_changes(name):
    """If this fails after a change to a recipe, the change needs a new version, not a new checksum."""
    content = hashlib.sha256()
    for file in suite_files(name):
        content.update(file)
    assert content.hexdigest() == CHECKSUMS[name]


def test_a_seed_always_rebuilds_the_same_round():
    content = hashlib.sha256()
    for source in round_sources("R1", "a test's seed").values():
        content.update(source.csv(30) + " ".join(source.relevant(30)).encode())
    assert content.hexdigest() == CHECKSUMS["blind"]


@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_a_loaded_replicate_is_exactly_its_file(source):
    loaded, read = source.replicate(3), parse_csv(source.csv(3), source.relevant(3))
    pd.testing.assert_frame_equal(loaded.X, read.X, check_exact=True)
    pd.testing.assert_series_equal(loaded.y, read.y, check_exact=True)
    assert loaded.X.to_numpy().strides == read.X.to_numpy().strides
    assert (*loaded.X, loaded.y.name) == source.info.columns
    assert len(loaded.X) == source.info.n
    assert len(set(loaded.relevant) & set(loaded.X)) == source.info.k
    assert np.isfinite(loaded.X).all(axis=None) and np.isfinite(loaded.y).all()


@pytest.mark.parametrize("info", [source.info for source in SOURCES.values()], ids=SOURCES)
def test_the_facts_are_complete_and_their_equations_render(info):
    assert info.description and info.choices and info.equations
    assert "reconstruction" in info.origin and "Humphrey" in info.citation
    if "partially_synthetic" in info.properties:
        assert "stand-in" in info.origin and "10.5065/D6MW2F4D" in info.citation
    for equation in info.equations:
        assert not set("\\#") & set("".join(ElementTree.fromstring(convert(equation)).itertext()))
    assert DatasetInfo.from_json(info.to_json()) == info


def test_changing_a_loaded_table_leaves_the_next_one_alone():
    X = load_replicate("Kentucky", 1).X
    X.iloc[0, 0] = -1
    assert load_replicate("Kentucky", 1).X.iloc[0, 0] > 0


@pytest.mark.parametrize("number", [2.0, np.int64(2)])
def test_a_number_of_any_type_means_the_same_replicate(number):
    assert suite_source("Miller").csv(number) == suite_source("Miller").csv(2)


@pytest.mark.parametrize(
    ("name", "number", "message"),
    [
        ("ar9_500", 1, r"Did you mean AR9_500\?"),
        ("rainfall", 1, "It has AR1, AR9_500, "),
        ("AR1", 0, "AR1 has replicates 1 to 30, not 0"),
        ("AR1", 31, "not 31"),
        ("AR1", 1.5, "not 1.5"),
        ("AR1", "1", "not '1'"),
    ],
)
def test_what_does_not_exist_is_refused_with_a_hint(name, number, message):
    with pytest.raises(InputError, match=message):
        load_replicate(name, number)


def test_facts_and_truth_need_no_heavy_library():
    script = """
import sys
from benchmark_core.datasets import archive, blind, catalogue, croissant
catalogue.suite_source("Bank_fm").relevant(1)
blind.round_sources("R1", "seed")["R1-Bank_fm"].relevant(1)
print(*{"pandas", "numba", "scipy", "sklearn"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == []
