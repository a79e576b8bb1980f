"""The Bank datasets' simulation, minute by minute and customer by customer.

Every distribution is built here from `rng.random()`, the bit generator's raw stream, and nothing is
compiled with fastmath, so that a day does not change with NumPy, Numba or the processor.
"""

import math

import numpy as np
from numpy.random import Generator

from benchmark_core.jit import kernel

MINUTES = 420
TELLERS = (2, 3, 4)  # of each bank
FIRST_AREA_ARRIVALS = 1.9
HOME_SD, HOME_CORRELATION = 0.5, 0.1
HOME_INDEPENDENCE = math.sqrt(1 - HOME_CORRELATION * HOME_CORRELATION)
WORK, PATIENCE = 0, 1  # what `queues[teller, place]` holds
CLOSED = 1 << 30  # a closed teller's queue length, which is never the shortest

type Point = tuple[float, float]
step = kernel(inline="always")


@kernel
def rejection_rates(days: np.ndarray, rng: Generator) -> np.ndarray:
    """The share of customers turned away on each day, given as a row of the eight inputs."""
    rates = np.empty(len(days))
    for index, day in enumerate(days):
        arrivals = day_of_arrivals(day, rng)
        rejected = 0
        for bank in range(len(TELLERS)):
            rejected += turned_away(arrivals[bank], TELLERS[bank], int(day[7]), rng)
        rates[index] = rejected / max(arrivals.sum(), 1)
    return rates


@kernel
def day_of_arrivals(day: np.ndarray, rng: Generator) -> np.ndarray:
    """How many customers reach each bank in each minute. They choose without seeing the queues."""
    centres = ((day[0], day[1]), (-0.2, -0.5), (0.2, 0.3))
    sites = ((0.1, 0.1), (day[2], day[3]), (-0.7, 0.1))
    rates = (FIRST_AREA_ARRIVALS, day[4], day[5])
    arrivals = np.zeros((len(sites), MINUTES), np.int64)
    for area in range(len(centres)):
        counts = _poisson_counts(rates[area], rng)
        banks = _choose_banks(_homes(centres[area], counts.sum(), rng), sites, day[6], rng)
        first = 0
        for minute, count in enumerate(counts):
            for customer in range(first, first + count):
                arrivals[banks[customer], minute] += 1
            first += count
    return arrivals


@kernel
def turned_away(arrivals: np.ndarray, tellers: int, limit: int, rng: Generator) -> int:
    """Run one bank through a day, and count those who found its shortest queue at the limit."""
    queues = np.empty((tellers, limit, 2))
    lengths = np.full(tellers, CLOSED)
    lengths[0] = 0
    rejected = 0
    for customers in arrivals:
        rejected += _join(queues, lengths, customers, limit, rng)
        _serve(queues, lengths)
        _change_queues(queues, lengths, rng)
        _open_and_close(lengths, limit)
    return rejected


@step
def _poisson_counts(rate: float, rng: Generator) -> np.ndarray:
    """For each minute, how many uniforms can be multiplied before the product falls to exp(-rate)."""
    counts = np.zeros(MINUTES, np.int64)
    floor = math.exp(-rate)
    for minute in range(MINUTES):
        product = rng.random()
        while product > floor:
            counts[minute] += 1
            product *= rng.random()
    return counts


@step
def _homes(centre: Point, count: int, rng: Generator) -> np.ndarray:
    """Gaussian points about the centre, by the polar method."""
    homes = np.empty((2, count))
    found = 0
    while found < count:  # a point outside the unit disc is overwritten, which costs no branch
        u, v = 2 * rng.random() - 1, 2 * rng.random() - 1
        homes[0, found], homes[1, found] = u, v
        found += (u * u + v * v < 1) & (u != 0)
    for home in range(count):
        u, v = homes[0, home], homes[1, home]
        square = u * u + v * v
        scale = HOME_SD * math.sqrt(-2 * math.log(square) / square)
        homes[0, home] = centre[0] + scale * u
        homes[1, home] = centre[1] + scale * (HOME_CORRELATION * u + HOME_INDEPENDENCE * v)
    return homes


@step
def _choose_banks(
    homes: np.ndarray, sites: tuple[Point, ...], temperature: float, rng: Generator
) -> np.ndarray:
    # Short loops, each with one job, let the processor overlap many customers' roots and exponentials.
    remoteness = np.empty((len(sites), homes.shape[1]))
    for bank, (x, y) in enumerate(sites):
        for home in range(homes.shape[1]):
            across, up = homes[0, home] - x, homes[1, home] - y
            remoteness[bank, home] = math.sqrt(across * across + up * up) / temperature
    banks = np.empty(homes.shape[1], np.int64)
    for home in range(len(banks)):
        second = math.exp(remoteness[0, home] - remoteness[1, home])  # the first bank's weight is 1
        third = math.exp(remoteness[0, home] - remoteness[2, home])
        pick = rng.random() * (1 + second + third)
        banks[home] = int(pick >= 1) + int(pick >= 1 + second)
    return banks


@step
def _shortest(lengths: np.ndarray) -> int:
    best, least = 0, lengths[0]
    for teller in range(1, len(lengths)):
        if lengths[teller] < least:
            best, least = teller, lengths[teller]
    return best


@step
def _join(queues: np.ndarray, lengths: np.ndarray, customers: int, limit: int, rng: Generator) -> int:
    """Add each customer to the shortest queue, and return how many found no room."""
    while customers > 0:
        teller = _shortest(lengths)
        if lengths[teller] >= limit:
            break
        queues[teller, lengths[teller], WORK] = -math.log(1 - rng.random())
        queues[teller, lengths[teller], PATIENCE] = rng.random()
        lengths[teller] += 1
        customers -= 1
    return customers


@step
def _leave(queues: np.ndarray, lengths: np.ndarray, teller: int, place: int, count: int) -> None:
    """Close the gap that `count` customers leave from `place` on."""
    lengths[teller] -= count
    for ahead in range(place, lengths[teller]):
        queues[teller, ahead, WORK] = queues[teller, ahead + count, WORK]
        queues[teller, ahead, PATIENCE] = queues[teller, ahead + count, PATIENCE]


@step
def _serve(queues: np.ndarray, lengths: np.ndarray) -> None:
    """Each open teller does one unit of work, for as many customers as it reaches."""
    for teller in range(len(lengths)):
        if lengths[teller] == CLOSED:
            continue
        effort, served = 1.0, 0
        while served < lengths[teller]:
            effort -= queues[teller, served, WORK]
            if effort < 0:
                queues[teller, served, WORK] = -effort
                break
            served += 1
        _leave(queues, lengths, teller, 0, served)


@step
def _change_queues(queues: np.ndarray, lengths: np.ndarray, rng: Generator) -> None:
    """Customers move to the shortest queue, the more readily the more places they gain."""
    target = _shortest(lengths)
    for teller in range(len(lengths)):
        if lengths[teller] == CLOSED:
            continue
        place = lengths[target] + 1
        while place < lengths[teller]:
            end = lengths[target]
            patience = queues[teller, place, PATIENCE]
            if place > end and (end == 0 or rng.random() >= patience ** (place - end)):
                queues[target, end, WORK] = queues[teller, place, WORK]
                queues[target, end, PATIENCE] = patience
                lengths[target] += 1
                _leave(queues, lengths, teller, place, 1)
                target = _shortest(lengths)
            else:
                place += 1


@step
def _open_and_close(lengths: np.ndarray, limit: int) -> None:
    """Idle tellers close, though never the last, and one more opens if a queue is nearly full."""
    longest, spare = 0, -1
    for teller in range(len(lengths) - 1, -1, -1):
        if lengths[teller] == 0 or lengths[teller] == CLOSED:
            lengths[teller], spare = CLOSED, teller
        else:
            longest = max(longest, lengths[teller])
    if spare >= 0 and (longest == 0 or longest > limit - 3):
        lengths[spare] = 0
