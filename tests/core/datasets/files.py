"""The suite's CSV files, simulated only once for all the tests that read a Bank dataset."""

from functools import cache

from benchmark_core.datasets.catalogue import suite_source


@cache
def bank_files(name):
    return list(_generate(name))


def suite_files(name):
    return bank_files(name) if name.startswith("Bank") else _generate(name)


def _generate(name):
    source = suite_source(name)
    return map(source.csv, source.info.numbers)
