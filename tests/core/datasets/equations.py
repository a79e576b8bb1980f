"""The recipes' equations solved for their standard normal noise, given y and the parts in order."""

from functools import partial

import numpy as np
from scipy import stats


def assert_standard_normal(noise):
    error = 4.5 / np.sqrt(len(noise))
    assert abs(np.mean(noise)) < error
    assert abs(np.std(noise) - 1) < error / np.sqrt(2)
    assert stats.kstest(noise, "norm").pvalue > 1e-5


def ar9(y, a, b, c):
    return y - 0.3 * a + 0.6 * b + 0.5 * c


def nl(y, a, b, c, s):
    return (y - a**2 - np.cos(b) - 0.35 * np.sin(c)) / s


def friedman(y, a, b, c, d, e, s):
    return (y - 10 * np.sin(np.pi * a * b) - 20 * (c - 0.5) ** 2 - 10 * d - 5 * e) / s


def salinity(y, *parts, s):
    a, b, c = stats.zscore(parts, axis=1)
    f = -(np.tanh(0.8 * a) + 0.6 * np.tanh(0.7 * b + 0.3 * c) + 0.25 * c)
    return (y - f) / (s * f.std())


def kentucky(y, q1, q2, r0, r1):
    return (np.log(y / q1**1.089 * q2**0.184) - 0.338 - 0.0617 * r0**0.5 - 0.0616 * r1**0.5) / 0.1


EQUATIONS = {
    "AR1": lambda y, a: (y - 0.9 * a) / 0.866,
    "AR9_500": ar9,
    "AR9_70": ar9,
    "TAR1": lambda y, a: (y + 0.9 * a * (a <= 0) - 0.4 * a * (a > 0)) / 0.1,
    "TAR2": lambda y, a, b: (y - (b - a) / 2 * (a <= 0) - 0.8 * b * (a > 0)) / 0.1,
    "NL_500": partial(nl, s=0.1),
    "NL_70": partial(nl, s=0.1),
    "NL2": partial(nl, s=0.5),
    **{
        f"Friedman_{shape}_{level}": partial(friedman, s=s)
        for shape in ("c0_10", "c0_50", "c25_10")
        for level, s in [("m", 1), ("h", 5)]
    },
    **{
        f"Salinity_{depth}_{level}": partial(salinity, s=s)
        for depth in (5, 10)
        for level, s in [("l", 0.1), ("m", 0.3), ("h", 0.6)]
    },
    "Kentucky": kentucky,
}
