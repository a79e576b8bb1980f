import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from benchmark_core.datasets.csvformat import format_csv, parse_csv

MAGNITUDES = st.floats(1e-12, 1e15)
TABLES = arrays(
    float,
    array_shapes(min_dims=2, max_dims=2, min_side=2, max_side=12),
    elements=st.just(0.0) | MAGNITUDES | MAGNITUDES.map(lambda value: -value),
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(TABLES, st.sampled_from("CF"))
def test_a_file_holds_six_digits_and_reads_back_as_written(values, order):
    columns = [f"c{place}" for place in range(values.shape[1])]
    cells = [[f"{value:.6g}" for value in row] for row in values]
    lines = [["ID", *columns], *([str(number), *row] for number, row in enumerate(cells, 1))]

    content = format_csv(columns, np.array(values, order=order))
    assert content.decode() == "".join(",".join(line) + "\n" for line in lines)
    replicate = parse_csv(content, ["c0"])
    np.testing.assert_array_equal(np.c_[replicate.X, replicate.y], np.array(cells, float))
    assert replicate.relevant == ("c0",)


def test_awkward_names_stay_as_they_are():
    columns = ["NA", "1", 'say"x"', "débit", "y"]
    replicate = parse_csv(format_csv(columns, np.ones((1, 5))), [])
    assert [*replicate.X, replicate.y.name] == columns


def test_the_full_digits_of_a_shared_dataset_are_read_exactly():
    rng = np.random.default_rng(0)
    values = rng.normal(size=500) * 10.0 ** rng.integers(-40, 40, size=500)
    content = "ID,x,y\n" + "".join(f"{row},0,{value!r}\n" for row, value in enumerate(values.tolist(), 1))
    np.testing.assert_array_equal(parse_csv(content.encode(), []).y, values)
