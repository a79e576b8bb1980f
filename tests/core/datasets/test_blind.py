"""How a round is drawn. test_blind_secrecy.py tries to guess its truth."""

import re
from itertools import permutations

import numpy as np
import pytest

from benchmark_core import DATASETS
from benchmark_core.datasets import blind
from benchmark_core.datasets.blind import is_shown, new_seed, round_sources, seed_digest
from benchmark_core.datasets.families import RECIPES
from benchmark_core.datasets.portable import keyed_stream
from benchmark_core.problems import InputError
from tests.core.datasets.equations import EQUATIONS, assert_standard_normal

SEED = "0123456789abcdef" * 4
ROUND = round_sources("R1", SEED)


def test_a_round_has_every_recipe_but_miller_at_its_size():
    assert list(ROUND) == [f"R1-{name}" for name in DATASETS if name != "Miller"]
    for name, source in ROUND.items():
        ours, theirs = source.info, DATASETS[name.removeprefix("R1-")]
        for fact in ("n", "k", "p", "replicates", "family", "properties"):
            assert getattr(ours, fact) == getattr(theirs, fact)


def test_the_public_facts_depend_on_no_seed_and_name_no_column():
    for name, source in round_sources("R1", new_seed()).items():
        info = source.info
        assert info == ROUND[name].info
        assert all(re.fullmatch(r"v\d+", column) for column in info.candidates)
        text = " ".join([info.description, info.origin, info.choices, *info.equations])
        columns = {*info.candidates, *DATASETS[name.removeprefix("R1-")].candidates}
        assert not columns & set(re.findall(r"\w[\w.-]*\w", text))
        assert SEED not in repr(ROUND[name])


def test_seeds_are_long_and_their_digest_is_plain_sha256():
    assert re.fullmatch("[0-9a-f]{64}", new_seed()) and new_seed() != new_seed()
    assert seed_digest("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    with pytest.raises(InputError, match="without its seed"):
        round_sources("R1", "")


def test_a_third_of_the_replicates_are_shown():
    assert [number for number in range(1, 31) if is_shown(number)] == list(range(1, 11))


def test_a_stream_starts_from_at_least_128_bits():
    seeding = keyed_stream(SEED, "label")._bit_generator.seed_seq
    assert seeding.entropy.bit_length() > 128 and 32 * seeding.pool_size >= 128


def test_every_character_of_the_seed_and_the_rounds_name_matters():
    rounds = [round_sources("R1", f"{SEED[:at]}x{SEED[at + 1 :]}") for at in range(len(SEED))]
    tables = {sources["R1-NL_70"].csv(1) for sources in [ROUND, *rounds]}
    assert len(tables | {round_sources("R2", SEED)["R2-NL_70"].csv(1)}) == len(SEED) + 2


def test_the_truth_changes_from_replicate_to_replicate():
    for source in ROUND.values():
        assert len({source.relevant(number) for number in source.info.numbers}) >= 10


@pytest.mark.parametrize("name", ["TAR2", "NL2", "Bank_nh", "Friedman_c25_10_m", "Salinity_5_l", "Kentucky"])
@pytest.mark.parametrize("purpose", ["truth", "noise"])
def test_another_truth_or_other_noise_leaves_the_inputs_as_they_were(name, purpose, monkeypatch):
    before = ROUND[f"R1-{name}"].replicate(1)
    monkeypatch.setattr(
        blind, "keyed_stream", lambda key, *labels: keyed_stream("x" if purpose in labels else key, *labels)
    )
    after = ROUND[f"R1-{name}"].replicate(1)
    assert after.X.equals(before.X)
    assert (after.y != before.y).mean() > 0.9
    assert (after.relevant != before.relevant) == (purpose == "truth")


@pytest.mark.parametrize("name", EQUATIONS)
def test_y_follows_the_open_equation_in_the_declared_columns(name):
    replicate = ROUND[f"R1-{name}"].replicate(2)
    with np.errstate(divide="ignore", invalid="ignore"):  # rainfall tried in a flow's part
        noises = [
            EQUATIONS[name](replicate.y.to_numpy(), *parts)
            for parts in permutations(replicate.X[list(replicate.relevant)].to_numpy().T)
        ]
    assert_standard_normal(min((e for e in noises if np.isfinite(e).all()), key=lambda e: np.mean(e**2)))


def test_a_blind_bank_day_runs_on_the_declared_columns():
    replicate = ROUND["R1-Bank_fm"].replicate(1)
    strongest = replicate.X.corrwith(replicate.y).abs().nlargest(2)
    assert strongest.min() > 0.4 and set(strongest.index) < set(replicate.relevant)


def test_a_bank_part_goes_to_a_look_alike():
    roles = np.array([RECIPES["Bank_fm"].draw_roles(keyed_stream(SEED, draw)) for draw in range(50)])
    assert [set(columns) for columns in roles.T] == [set(range(part, 32, 8)) for part in range(8)]


def test_a_blind_autoregressions_output_is_not_the_next_value():
    replicate = ROUND["R1-AR1"].replicate(1)
    assert np.isin(replicate.y, replicate.X).mean() < 0.05
