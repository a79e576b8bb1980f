"""Selection problems outside the suite, to see whether a method is general.

`swap` was tuned on DEVELOPMENT. HELD_OUT was written before it and first run once it was fixed.
A family returns candidates, an output and the true columns; `draw` shuffles the columns.
"""

import zlib
from collections.abc import Callable, Sequence

import numpy as np
from numpy import abs, cos, exp, log, pi, sign, sin, sqrt, tanh, where
from numpy.random import Generator
from scipy.signal import lfilter

from benchmark_core.selectors.base import Floats

type Problem = tuple[Floats, Floats, Sequence[int]]
type Family = Callable[[Generator], Problem]
type Sampler = Callable[..., Floats]  # (generator, shape) -> values


def normal(rng: Generator, shape: tuple[int, ...]) -> Floats:
    return rng.normal(size=shape)


def uniform(low: float = -1, high: float = 1) -> Sampler:
    return lambda rng, shape: rng.uniform(low, high, shape)


def student(degrees: float) -> Sampler:
    return lambda rng, shape: rng.standard_t(degrees, shape)


def lognormal(rng: Generator, shape: tuple[int, ...]) -> Floats:
    return rng.lognormal(size=shape)


def levels(count: int) -> Sampler:
    return lambda rng, shape: rng.integers(count, size=shape).astype(float)


def showers(rng: Generator, shape: tuple[int, ...]) -> Floats:
    return rng.exponential(size=shape) * (rng.random(shape) < 0.3)


def correlated(rho: float) -> Sampler:
    return lambda rng, shape: sqrt(rho) * normal(rng, (shape[0], 1)) + sqrt(1 - rho) * normal(rng, shape)


def persistent(rho: float) -> Sampler:
    """Each column is an autoregressive series of unit variance."""
    return lambda rng, shape: lfilter(
        [sqrt(1 - rho**2)], [1, -rho], normal(rng, (shape[0] + 200, *shape[1:])), axis=0
    )[200:]


def twins(rho: float, original: Sampler = normal) -> Sampler:
    """The second half of the columns are noisy copies of the first."""

    def sample(rng: Generator, shape: tuple[int, int]) -> Floats:
        X = original(rng, (shape[0], shape[1] // 2))
        return np.hstack([X, X + sqrt(rho**-2 - 1) * X.std() * normal(rng, X.shape)])

    return sample


def table(
    f: Callable[..., Floats],
    noise: float,
    n: int = 400,
    p: int = 16,
    inputs: Sampler = normal,
    errors: Sampler = normal,
) -> Family:
    """y = f(the first columns) + errors, scaled by `noise` times the standard deviation of f."""

    def family(rng: Generator) -> Problem:
        X, k = inputs(rng, (n, p)), f.__code__.co_argcount
        signal = f(*X.T[:k])
        return X, signal + noise * signal.std() * errors(rng, (n,)), range(k)

    return family


def random_output(f: Callable[..., Floats], n: int = 400, p: int = 16, inputs: Sampler = normal) -> Family:
    """y = f(generator, the first columns), for noise that is not added on."""

    def family(rng: Generator) -> Problem:
        X, k = inputs(rng, (n, p)), f.__code__.co_argcount - 1
        return X, f(rng, *X.T[:k]).astype(float), range(k)

    return family


def linear(weights: Sequence[float], n: int, p: int, inputs: Sampler = normal) -> Family:
    def family(rng: Generator) -> Problem:
        X = inputs(rng, (n, p))
        return X, X[:, : len(weights)] @ weights + rng.normal(size=n), range(len(weights))

    return family


def unrelated(n: int, p: int, inputs: Sampler = normal, errors: Sampler = normal) -> Family:
    return lambda rng: (inputs(rng, (n, p)), errors(rng, (n,)), [])


def lagged(x: Floats, lags: int) -> Floats:
    """Columns for lags 1 to `lags`, in line with x[lags:]."""
    return np.column_stack([x[lags - lag : -lag] for lag in range(1, lags + 1)])


def series(
    step: Callable[..., float], lags: Sequence[int], blur: float = 0, n: int = 500, p: int = 12
) -> Family:
    """x(t) = step(a normal shock, x at `lags`), observed with noise of `blur` standard deviations."""

    def family(rng: Generator) -> Problem:
        past = list(rng.uniform(0.1, 0.2, p))
        for shock in rng.normal(size=n + 300):
            past.append(step(shock, *(past[-lag] for lag in lags)))
        x = np.array(past[300:])
        x += blur * x.std() * rng.normal(size=x.size)
        return lagged(x, p), x[p:], [lag - 1 for lag in lags]

    return family


def suppressors(rng: Generator) -> Problem:
    """Two differences of nearly equal inputs, and a decoy that mimics their sum."""
    X = twins(0.97)(rng, (300, 16))
    signal = X[:, 0] - X[:, 8] + X[:, 1] - X[:, 9]
    X[:, 2] = signal + 0.3 * rng.normal(size=300)
    return X, signal + 0.1 * rng.normal(size=300), [0, 1, 8, 9]


def derived_decoys(rng: Generator) -> Problem:
    """Noisy copies of the terms of the output compete with the inputs that they came from."""
    X = rng.uniform(-2, 2, (400, 14))
    a, b, c = X.T[:3]
    parts = np.column_stack([sin(a * b), abs(c)])
    X[:, 3:5] = parts + 0.25 * normal(rng, parts.shape)
    return X, parts.sum(axis=1) + 0.15 * rng.normal(size=400), range(3)


def runoff(rng: Generator) -> Problem:
    """A non-linear store fed by showers; the candidates are eight lags of flow and of rain."""
    rain, flow = showers(rng, (800,)), np.ones(800)
    for t in range(3, 800):
        inflow = rain[t - 1] * tanh(flow[t - 1]) + 0.4 * rain[t - 3]
        flow[t] = (0.05 + 0.6 * flow[t - 1] ** 0.9 + inflow) * exp(0.1 * rng.normal())
    return np.hstack([lagged(flow, 8), lagged(rain, 8)]), flow[8:], [0, 8, 10]


def seasonal_drivers(rng: Generator) -> Problem:
    """Six lags of three drivers that share a season."""
    drivers = persistent(0.7)(rng, (606, 3)) + sin(np.arange(606) * 2 * pi / 52)[:, None]
    X = np.hstack([lagged(driver, 6) for driver in drivers.T])
    signal = exp(0.4 * X[:, 1]) / (1 + exp(-2 * X[:, 9])) + 0.2 * X[:, 12]
    return X, signal + 0.25 * persistent(0.5)(rng, (600,)), [1, 9, 12]


def random_network(rng: Generator) -> Problem:
    X = correlated(0.4)(rng, (500, 20))
    signal = tanh(X[:, :5] @ normal(rng, (5, 8)) * 0.7 + rng.normal(size=8)) @ rng.normal(size=8)
    return X, signal + 0.2 * signal.std() * rng.normal(size=500), range(5)


DEVELOPMENT: dict[str, Family] = {
    "product of two": table(lambda a, b: a * b, 0.7, p=30),
    "product of three": table(lambda a, b, c: a * b * c, 0.5, p=20),
    "xor": table(lambda a, b: sign(a * b), 0.7, n=300, inputs=uniform()),
    "parity of three": table(lambda a, b, c: (a + b + c) % 2, 0.5, p=20, inputs=levels(2)),
    "checkerboard": table(lambda a, b: sign(sin(2 * pi * a) * sin(2 * pi * b)), 0.3, inputs=uniform()),
    "ring": table(lambda a, b: cos(5 * sqrt(a**2 + b**2)), 0.3, inputs=twins(0.9, uniform(-1.5, 1.5))),
    "regimes": table(lambda a, b, c: where(a > 0.4, b, -c), 0.2, inputs=correlated(0.6)),
    "corner": table(lambda a, b, c: 1.0 * (a > 0) * (b < 0.5) * (c > -0.5), 0.3, inputs=twins(0.95)),
    "maximum": table(lambda a, b, c, d: np.max([a, b, c, d], axis=0), 0.1, inputs=correlated(0.5)),
    "fast wave": table(lambda a, b: sin(25 * a) + 0.5 * b, 0.4, inputs=uniform()),
    "slanted wave": table(lambda a, b: sin(3 * (a + b)), 0.3),
    "wave of a product": table(lambda a, b, c: sin(2 * a * b) + 0.2 * c, 0.2, inputs=correlated(0.3)),
    "Ishigami": table(
        lambda a, b, c: sin(a) * (1 + 0.1 * c**4) + 7 * sin(b) ** 2, 0.1, 300, inputs=uniform(-pi, pi)
    ),
    "ratio": table(lambda a, b, c: a * b / (0.3 + c), 0.1, inputs=lognormal),
    "network": random_network,
    "logistic map": series(lambda e, a: 3.9 * a * (1 - a), [1]),
    "tent map": series(lambda e, a: 1.9 * min(a, 1 - a), [1], blur=0.01),
    "Henon map": series(lambda e, a, b: 1 - 1.4 * a**2 + 0.3 * b, [1, 2]),
    "Mackey-Glass": series(lambda e, a, b: 0.7 * a + 0.6 * b / (1 + b**10) + 0.005 * e, [1, 7]),
    "exponential AR": series(lambda e, a, b: (0.5 + 1.1 * exp(-(a**2))) * a - 0.4 * b + 0.4 * e, [1, 3]),
    "Cauchy noise": table(lambda a, b, c: a + sin(2 * b) + 0.5 * c**2, 0.4, errors=student(1)),
    "t2 noise": table(lambda a, b, c, d: a + b * c + 0.4 * d, 0.7, errors=student(2)),
    "growing noise": random_output(lambda r, a, b: a + 0.4 * b + exp(0.8 * a) * r.normal(size=a.size)),
    "spread only": random_output(lambda r, a, b: a + (0.3 + abs(b)) * r.normal(size=a.size)),
    "binary output": random_output(lambda r, a, b, c: r.logistic(size=a.size) < 2 * a + 2 * b * c),
    "skewed inputs": table(lambda a, b, c: log(a) + sqrt(b) - 2 / (1 + c), 0.5, inputs=lognormal),
    "discrete inputs": table(lambda a, b, c: (a == 2) + 0.4 * (b - 2) * (c % 2), 0.8, inputs=levels(5)),
    "showers": table(lambda a, b, c: sqrt(a) + b * (1 + a) + (c > 0), 0.5, inputs=showers),
    "near-duplicates": table(lambda a, b, c: sin(2 * a) + b * c, 0.2, inputs=twins(0.99)),
    "suppressors": suppressors,
    "derived decoys": derived_decoys,
    "many weak": linear([0.2] * 12, 400, 30),
    "wide": linear([1.5, -1.2, 1, 1, -0.8], 60, 200),
    "wide, curved": table(lambda a, b, c: a**2 + 2 * sin(1.5 * b) + c, 0.3, 80, 150),
    "few rows": table(lambda a, b, c: a * b + c, 0.3, 40, 10),
    "persistent noise": table(
        lambda a, b: a + tanh(2 * b), 0.7, inputs=persistent(0.9), errors=persistent(0.8)
    ),
    "runoff": runoff,
    "ripples": table(lambda a, b, c: cos(2.5 * sqrt(a**2 + b**2 + c**2)), 0.1, inputs=correlated(0.5)),
    "wave of a sum": table(lambda a, b, c: sin(2 * (a + b - c)), 0.1, 500),
    "exact, with twins": table(lambda a, b, c: sin(a * b) + abs(b - c), 0, inputs=twins(0.95)),
    "diagonal switch": table(lambda a, b, c: where(a > b, c, -1), 0.05, inputs=twins(0.9)),
    "disc": table(lambda a, b: 1.0 * (a**2 + b**2 < 1.4), 0, inputs=twins(0.95)),
    "sawtooth": table(lambda a, b: (3 * a) % 1 + 0.2 * b, 0.2, inputs=twins(0.9, uniform())),
    "modulated wave": table(lambda a, b: sin(4 * a * (2 + b)), 0.2, inputs=uniform()),
    "five factors": table(
        lambda a, b, c, d, e: abs(a) * (abs(b) + 0.5) * (abs(c) + 1) * (abs(d) + 2) * (abs(e) + 4),
        0.05,
        inputs=uniform(),
    ),
    "product of four": table(lambda a, b, c, d: a * b * c * d, 0.2, 500, 12, uniform()),
    "Gauss map": series(lambda e, a: exp(-6.2 * a**2) - 0.5, [1]),
    "circle map": series(lambda e, a, b: (2.3 * a + 0.7 * b + 0.01 * e) % 1, [1, 2]),
    "bilinear series": series(lambda e, a, b: 0.6 * a * tanh(2 * b) + e, [1, 2]),
    "wild values": table(
        lambda a, b, c: tanh(a) + np.arctan(b * c), 0.1, inputs=student(1), errors=student(0.5)
    ),
    "rare events": random_output(lambda r, a, b: r.logistic(size=a.size) < 2 * a + 1.5 * b - 4.5),
    "dry spells": random_output(
        lambda r, a, b, c: (r.logistic(size=a.size) < 2 * a - 1) * r.gamma(2, exp(0.6 * b - 0.3 * c**2))
    ),
    "rounded output": random_output(
        lambda r, a, b, c: np.round(0.5 * (a + b * c + 0.5 * r.normal(size=a.size)))
    ),
    "nothing": unrelated(300, 20),
    "nothing, skewed": unrelated(200, 20, lognormal, student(2)),
    "nothing, persistent": unrelated(400, 15, persistent(0.9), persistent(0.9)),
}

HELD_OUT: dict[str, Family] = {
    "stripes": table(lambda a, b: np.floor(2 * (a - b)) % 2, 0.3, 500, 12, uniform()),
    "gated xor": table(lambda a, b, c, d: sign(a * b) * (c > 0) + 0.3 * d, 0.4, 500, 20),
    "sum modulo 3": table(lambda a, b: (a + b) % 3, 0.6, 300, 25, levels(3)),
    "two peaks": table(
        lambda a, b, c: exp(-6 * ((a - 0.4) ** 2 + b**2)) - exp(-6 * ((b + 0.5) ** 2 + c**2)),
        0.3,
        inputs=twins(0.9, uniform()),
    ),
    "chirp": table(lambda a, b: sin(20 * a**2) * (1 + b), 0.3, inputs=uniform(0, 1)),
    "impedance": table(
        lambda a, b, c, d: np.arctan((4 * b * c - 1 / (b * d)) / a), 0.3, 300, 20, uniform(0.3, 2)
    ),
    "decision tree": table(
        lambda a, b, c, d, e: where(a > 0, where(b > 0.5, 3, c), where(d < -0.3, -2, abs(e))),
        0.3,
        500,
        25,
        correlated(0.5),
    ),
    "Lozi map": series(lambda e, a, b: 1 - 1.7 * abs(a) + 0.5 * b, [1, 2], blur=0.005),
    "delayed sine map": series(lambda e, a, b: 0.3 * a + 3 * sin(b) + 0.02 * e, [1, 4]),
    "Ricker": series(lambda e, a: a * exp(2.9 * (1 - a) + 0.1 * e), [1]),
    "ARCH": series(lambda e, a, b: 0.5 * a + sqrt(0.3 + 0.4 * b**2) * e, [1, 3]),
    "seasonal drivers": seasonal_drivers,
    "counts": random_output(lambda r, a, b, c: r.poisson(exp(0.5 * a + sin(2 * b) - 0.3 * c**2))),
    "censored": random_output(lambda r, a, b, c: np.maximum(a * b + c + 0.5 * r.normal(size=a.size), 0)),
    "gross errors": random_output(
        lambda r, a, b, c: tanh(a + b) + 0.4 * c + r.normal(size=a.size) * r.choice([0.3] * 9 + [15], a.size)
    ),
    "heavy-tailed twins": table(
        lambda a, b, c: tanh(a) + sqrt(abs(b * c)), 0.3, inputs=twins(0.97, student(4))
    ),
    "fading weights": linear([0.8**j for j in range(10)], 500, 40, correlated(0.5)),
    "wide interaction": table(lambda a, b, c: a + 1.5 * b * c, 0.3, 100, 120),
    "nothing, wide": unrelated(50, 150),
    "nothing, showers": unrelated(300, 20, showers, showers),
}


def draw(name: str, number: int) -> tuple[Floats, Floats, set[int]]:
    """One replicate of a family: the candidates in a random order, the output and the true columns."""
    rng = np.random.default_rng([zlib.crc32(name.encode()), number])
    X, y, true = (DEVELOPMENT | HELD_OUT)[name](rng)
    order = rng.permutation(X.shape[1])
    return X[:, order], y, set(np.flatnonzero(np.isin(order, true)).tolist())
