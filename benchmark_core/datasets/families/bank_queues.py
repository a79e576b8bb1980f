"""The Bank datasets' simulation, minute by minute and customer by customer.

Every distribution is built here from `rng.random()`, the bit generator's raw stream, and nothing is
compiled with fastmath, so that no new NumPy, Numba or processor changes a day.
"""

import math

import numpy as np
from numba import njit
from numpy.random import Generator

MINUTES = 420
TELLERS = (2, 3, 4)
LONGEST_QUEUE = 8
FIRST_AREA_ARRIVALS = 1.9
HOME_SD, HOME_CORRELATION = 0.5, 0.1
WORK, PATIENCE = 0, 1
CLOSED = 99  # a closed teller's queue length, which is never the shortest

Point = tuple[float, float]
step = njit(inline="always")


@njit(cache=True, nogil=True)
def rejection_rates(days: np.ndarray, rng: Generator) -> np.ndarray:
    """The share of customers turned away on each day, given as a row of the eight inputs."""
    rates = np.empty(len(days))
    queues = np.empty((len(TELLERS), max(TELLERS), LONGEST_QUEUE, 2))
    lengths = np.empty((len(TELLERS), max(TELLERS)), np.int64)
    for index in range(len(days)):
        day = days[index]
        centres = ((day[0], day[1]), (-0.2, -0.5), (0.2, 0.3))
        sites = ((0.1, 0.1), (day[2], day[3]), (-0.7, 0.1))
        chances_of_nobody = (math.exp(-FIRST_AREA_ARRIVALS), math.exp(-day[4]), math.exp(-day[5]))
        temperature, limit = day[6], min(int(day[7]), LONGEST_QUEUE)
        lengths[:] = CLOSED
        lengths[:, 0] = 0
        customers = rejected = 0
        for _ in range(MINUTES):
            for area in range(len(centres)):
                for _ in range(_poisson(chances_of_nobody[area], rng)):
                    bank = _choose_bank(_home(centres[area], rng), sites, temperature, rng)
                    customers += 1
                    rejected += not _join(queues, lengths, bank, limit, rng)
            for bank in range(len(TELLERS)):
                _serve(queues, lengths, bank)
                _change_queues(queues, lengths, bank, rng)
                _staff(lengths, bank, limit)
        rates[index] = rejected / max(customers, 1)
    return rates


@step
def _poisson(chance_of_zero: float, rng: Generator) -> int:
    count, product = 0, rng.random()
    while product > chance_of_zero:
        count += 1
        product *= rng.random()
    return count


@step
def _home(centre: Point, rng: Generator) -> Point:
    """A Gaussian point about the centre, by the polar method."""
    u = v = square = 0.0
    while not 0 < square < 1:
        u, v = 2 * rng.random() - 1, 2 * rng.random() - 1
        square = u * u + v * v
    scale = HOME_SD * math.sqrt(-2 * math.log(square) / square)
    v = HOME_CORRELATION * u + math.sqrt(1 - HOME_CORRELATION * HOME_CORRELATION) * v
    return centre[0] + scale * u, centre[1] + scale * v


@step
def _distance(a: Point, b: Point) -> float:
    across, up = a[0] - b[0], a[1] - b[1]
    return math.sqrt(across * across + up * up)


@step
def _choose_bank(home: Point, sites: tuple[Point, Point, Point], temperature: float, rng: Generator) -> int:
    # Weights relative to the first bank's save one exponential.
    first = _distance(home, sites[0])
    second = math.exp((first - _distance(home, sites[1])) / temperature)
    third = math.exp((first - _distance(home, sites[2])) / temperature)
    pick = rng.random() * (1 + second + third)
    return int(pick >= 1) + int(pick >= 1 + second)


@step
def _shortest(lengths: np.ndarray, bank: int) -> int:
    best = 0
    for teller in range(1, max(TELLERS)):
        if lengths[bank, teller] < lengths[bank, best]:
            best = teller
    return best


@step
def _join(queues: np.ndarray, lengths: np.ndarray, bank: int, limit: int, rng: Generator) -> bool:
    teller = _shortest(lengths, bank)
    place = lengths[bank, teller]
    if place < limit:
        queues[bank, teller, place, WORK] = -math.log(1 - rng.random())
        queues[bank, teller, place, PATIENCE] = rng.random()
        lengths[bank, teller] += 1
    return place < limit


@step
def _leave(queues: np.ndarray, lengths: np.ndarray, bank: int, teller: int, place: int, count: int) -> None:
    """Close the gap that `count` customers leave from `place` on."""
    lengths[bank, teller] -= count
    for ahead in range(place, lengths[bank, teller]):
        queues[bank, teller, ahead, WORK] = queues[bank, teller, ahead + count, WORK]
        queues[bank, teller, ahead, PATIENCE] = queues[bank, teller, ahead + count, PATIENCE]


@step
def _serve(queues: np.ndarray, lengths: np.ndarray, bank: int) -> None:
    """Each open teller does one unit of work, for as many customers as it reaches."""
    for teller in range(TELLERS[bank]):
        if lengths[bank, teller] == CLOSED:
            continue
        effort, served = 1.0, 0
        while served < lengths[bank, teller]:
            effort -= queues[bank, teller, served, WORK]
            if effort < 0:
                queues[bank, teller, served, WORK] = -effort
                break
            served += 1
        _leave(queues, lengths, bank, teller, 0, served)


@step
def _change_queues(queues: np.ndarray, lengths: np.ndarray, bank: int, rng: Generator) -> None:
    """Customers move to the shortest queue, the more readily the more places they gain."""
    target = _shortest(lengths, bank)
    for teller in range(TELLERS[bank]):
        if lengths[bank, teller] == CLOSED:
            continue
        place = lengths[bank, target] + 1
        while place < lengths[bank, teller]:
            end = lengths[bank, target]
            patience = queues[bank, teller, place, PATIENCE]
            if place > end and (end == 0 or rng.random() >= patience ** (place - end)):
                queues[bank, target, end, WORK] = queues[bank, teller, place, WORK]
                queues[bank, target, end, PATIENCE] = patience
                lengths[bank, target] += 1
                _leave(queues, lengths, bank, teller, place, 1)
                target = _shortest(lengths, bank)
            else:
                place += 1


@step
def _staff(lengths: np.ndarray, bank: int, limit: int) -> None:
    """Idle tellers close, though never the last, and one more opens if a queue is nearly full."""
    longest, spare = 0, -1
    for teller in range(TELLERS[bank] - 1, -1, -1):
        if lengths[bank, teller] in (0, CLOSED):
            lengths[bank, teller], spare = CLOSED, teller
        else:
            longest = max(longest, lengths[bank, teller])
    if spare >= 0 and (longest == 0 or longest > limit - 3):
        lengths[bank, spare] = 0
