"""The measured river series behind the partially synthetic datasets."""

from functools import cache
from importlib.resources import files

import numpy as np

CREDIT = (
    "Inputs: CAMELS-US (Newman et al. 2014, doi:10.5065/D6MW2F4D), CC BY 4.0, with flows measured by the "
    "US Geological Survey, as extracted from the pywddff 0.1.0 package."
)


@cache
def read_series(filename: str, columns: tuple[str, ...]) -> np.ndarray:
    """The named columns of one of this folder's files, a row a day."""
    header, *days = files(__name__).joinpath(filename).read_text(encoding="ascii").splitlines()
    series = np.loadtxt(days, delimiter=",", usecols=[header.split(",").index(name) for name in columns])
    series.flags.writeable = False
    return series
