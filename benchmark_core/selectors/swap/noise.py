"""What is left over: the output's scale, the spread of its noise from row to row, and its tails."""

from dataclasses import replace

import numpy as np
from numpy.polynomial.legendre import legvander
from scipy.stats import rankdata

from benchmark_core.selectors.base import Floats
from benchmark_core.selectors.swap.growth import choose
from benchmark_core.selectors.swap.model import (
    CHOICE_PRICE,
    NOISE_FLOOR,
    NORMAL,
    Model,
    Output,
    fit,
    input_price,
    redundancy,
)
from benchmark_core.selectors.swap.table import BINS, autocorrelation

SHIFTS = (3.0, 1.0, 0.3, 0.1, 0.02)  # of the logarithms, in units of the mean's height above the minimum
DEGREES = (6.0, 3.0, 1.5)
SPREAD_PRICE = 4.0
CURVES = 4  # the degree of the polynomials that the spread may follow


def scales(y: Floats) -> list[Output]:
    """The output as it is, then under ever stronger logarithms that draw in its longer tail."""
    outputs = [_output(y, np.ones(len(y)), 0.0)]
    upright = y if np.sum(y**3) >= 0 else -y
    for shift in SHIFTS if len(np.unique(y)) > 3 else ():
        shifted = upright - upright.min() * (1 + shift)
        outputs.append(_output(np.log(shifted), 1 / shifted, CHOICE_PRICE))
    return outputs


def _output(values: Floats, slopes: Floats, price: float) -> Output:
    """In units of the bulk of the values, so that a wild one cannot sink the rest below the noise floor."""
    low, middle, high = np.quantile(values, [0.05, 0.5, 0.95])
    unit = max((high - low) / 3.3, 1e-12 * values.std()) if high > low else values.std()
    return Output((values - middle) / unit, np.log(slopes / unit).sum() - price, np.ones(len(values)))


def with_best_tails(model: Model) -> Model:
    """Refit under normal or t noise. Many equal outputs would pass for a sharp peak, so they rule out t."""
    output = model.output
    best = fit(model.table, replace(output, degrees=NORMAL), model.terms, model.weights)
    hurdle = best.misfit - CHOICE_PRICE
    for degrees in () if _has_ties(output) else DEGREES:
        weights = model.weights if degrees >= output.degrees else best.weights
        trial = fit(model.table, replace(output, degrees=degrees), model.terms, weights)
        if trial.misfit > hurdle:
            break
        best, hurdle = trial, trial.misfit
    return best


def with_spread(model: Model) -> Model:
    """Refit with noise whose spread follows the fit and the inputs."""
    table, loudness = model.table, _loudness(model)
    newcomers = _loudest_outsiders(model, loudness)
    fitted = (rankdata((model.output.values - model.residual).round(9)) - 0.5) / table.n
    ranks = np.vstack([fitted, table.ranks[model.inputs + newcomers]])
    columns = _curves(ranks, CURVES)
    owners = np.tile([-1, *model.inputs, *newcomers], CURVES)  # -1 stands for the fitted value

    prices = np.where(owners < 0, SPREAD_PRICE, SPREAD_PRICE + np.log(2 * len(ranks)))
    prices += np.isin(owners, newcomers) * (input_price(0, table.p) + 2)
    prices *= table.n / max(table.n - 3 * len(model.terms), 1)  # residuals of a crowded fit tell little
    persistence = max(autocorrelation(loudness), 0) * np.tile(autocorrelation(ranks - 0.5).clip(0), CURVES)
    prices *= redundancy(persistence)
    kept = choose(np.vstack([columns, loudness]), np.ones(table.n), prices)

    # The offset inside the logarithm flattens the loudness, and the factor restores it.
    log_spread = 1.25 * np.linalg.lstsq(columns[kept].T, loudness)[0] @ columns[kept]
    if _has_ties(model.output):  # errors are rare but large where it is quiet, so no row is trusted far
        log_spread = 0.5 * log_spread.clip(0)
        log_spread -= log_spread.mean()
    used = tuple(j for j in dict.fromkeys(owners[kept].tolist()) if j >= 0)
    output = replace(
        model.output, precision=np.exp(-2 * log_spread), spread_inputs=used, spread_price=prices[kept].sum()
    )
    weights = model.weights / model.output.precision * output.precision
    return with_best_tails(replace(model, output=output, weights=weights))


def _loudness(model: Model) -> Floats:
    """The logarithm of each residual's size, centred, and offset so that a chance zero does not rule it."""
    leverage = np.minimum((model.basis**2).sum(axis=0) * model.weights, 0.9)
    size = np.sqrt(model.residual**2 / (1 - leverage) + 10 * NOISE_FLOOR)
    loudness = np.log(size + 0.3 * np.median(size))
    return loudness - loudness.mean()


def _loudest_outsiders(model: Model, loudness: Floats, count: int = 4) -> list[int]:
    profiles = model.table.sum_by_bin(range(model.table.p), loudness[None])[..., 0]
    strength = ((profiles @ _curves(np.linspace(0, 1, BINS)[None], 2).T) ** 2).sum(axis=1)
    return sorted(model.outsiders, key=lambda j: -strength[j])[:count]


def _has_ties(output: Output) -> bool:
    return int(np.unique_counts(output.values).counts.max()) > 0.1 * len(output.values)


def _curves(ranks: Floats, count: int) -> Floats:
    """The Legendre polynomials of each row, degree by degree from 1, centred and near unit variance."""
    curves = legvander(2 * ranks - 1, count)[..., 1:] * np.sqrt(2 * np.arange(count) + 3)
    curves = np.concatenate(np.moveaxis(curves, 2, 0))
    return curves - curves.mean(axis=1, keepdims=True)
