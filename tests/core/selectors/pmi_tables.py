"""Seeded tables whose columns have the shapes that trouble density and neighbour estimates."""

import numpy as np
from hypothesis import strategies as st


def with_outliers(values, rng):
    values[rng.integers(len(values), size=3)] = rng.normal(size=3) * 10 ** rng.uniform(1, 7)
    return values


SHAPES = {
    "normal": lambda values, rng: values,
    "skewed": lambda values, rng: np.exp(2 * values),
    "heavy tails": lambda values, rng: values / rng.normal(size=len(values)),
    "ties": lambda values, rng: np.round(values),
    "binary": lambda values, rng: (values > 0) * 1.0,
    "mostly zero": lambda values, rng: np.maximum(values - 1, 0),
    "clusters": lambda values, rng: np.round(values) + values / 1000,
    "outliers": with_outliers,
}


def shaped_table(shapes, rows, correlation, rng):
    common, own = rng.normal(size=rows), rng.normal(size=(len(shapes), rows))
    normal = np.sqrt(correlation) * common + np.sqrt(1 - correlation) * own
    normal[:, :2] = -1.5, 1.5  # so that no column is constant
    return np.column_stack([SHAPES[shape](values, rng) for shape, values in zip(shapes, normal, strict=True)])


def tables(columns, most_rows):
    return st.builds(
        shaped_table,
        st.lists(st.sampled_from(list(SHAPES)), min_size=columns, max_size=columns),
        st.integers(30, most_rows),
        st.sampled_from([0, 0.5, 0.9, 0.999]),
        st.integers(0, 2**32).map(np.random.default_rng),
    )
