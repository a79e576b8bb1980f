import hashlib

import pytest

from benchmark_core.datasets.blind import is_shown
from benchmark_core.problems import InputError
from ivsweb.rounds.services import close_round, open_round
from ivsweb.submissions.services import withdraw
from tests.support.site import api_client, enter, results_file, selections_on


def right_where_shown(replicate):
    return replicate.relevant if is_shown(replicate.number) else ()


def uploads_on_board(client):
    rows = client.get("/api/v1/leaderboard/?track=blind").json()["results"]
    return {row["entry"]: round(row["sa"], 9) for row in rows if row["origin"] == "upload"}


def test_a_dry_run_checks_only_the_format_and_the_coverage(client, blind_round):
    def check(selections):
        return client.post("/api/v1/submissions/check/", {"file": results_file(selections)}).json()

    right = selections_on(blind_round)
    assert check(right) == check(selections_on(blind_round, lambda replicate: ()))
    assert (check(right)["complete"], check(right)["sa"]) == (True, None)
    assert "R1-AR9_70 replicate 30" in check(right[:-1])["detail"]


def test_the_open_board_counts_one_third_and_the_final_one_the_rest(client, blind_round, owner):
    entry = enter(owner, selections_on(blind_round, right_where_shown))
    assert uploads_on_board(client) == {entry.pk: 1}
    close_round(blind_round)
    assert uploads_on_board(client) == {entry.pk: 0.3}
    assert client.get(f"/api/v1/submissions/{entry.pk}/").json()["scores"]["replicates"] == 40


def test_the_final_ranking_takes_each_users_latest_entry_for_each_algorithm(
    client, blind_round, owner, stranger
):
    right, half = selections_on(blind_round), selections_on(blind_round, right_where_shown)
    enter(owner, right, "Lasso")
    latest, other = enter(owner, half, "lasso"), enter(owner, right, "Trees")
    theirs = enter(stranger, right, "Lasso")
    close_round(blind_round)
    assert set(uploads_on_board(client)) == {latest.pk, other.pk, theirs.pk}
    withdraw(latest)  # must not bring back the luckier entry
    assert set(uploads_on_board(client)) == {other.pk, theirs.pk}


def test_going_back_to_an_earlier_entry_makes_it_the_latest(blind_round, owner):
    right = selections_on(blind_round)
    first, second = enter(owner, right), enter(owner, selections_on(blind_round, right_where_shown))
    assert first.pk < second.pk < enter(owner, right).pk


def test_a_withdrawn_entry_still_counts_against_the_days_three(blind_round, owner):
    selections = selections_on(blind_round)
    for name in "abc":
        withdraw(enter(owner, selections, name))
    reply = api_client(owner).post(
        "/api/v1/submissions/", {"file": results_file(selections), "algorithm": "d"}
    )
    assert reply.status_code == 429
    assert 0 < int(reply["Retry-After"]) <= 24 * 3600


def test_closing_publishes_the_seed_that_was_promised_and_ends_the_entries(client, blind_round, owner, staff):
    before = client.get("/api/v1/collections/R1/").json()
    client.force_login(staff)
    order = {"action": "close", "_selected_action": [blind_round.pk]}
    assert "cannot be undone" in client.post("/admin/rounds/round/", order).text
    assert client.get("/api/v1/collections/R1/").json()["seed"] is None

    client.post("/admin/rounds/round/", order | {"confirmed": "yes"})
    seed = client.get("/api/v1/collections/R1/").json()["seed"]
    assert hashlib.sha256(seed.encode()).hexdigest() == before["seed_sha256"]
    assert len(client.get("/api/v1/datasets/R1-AR1/").json()["relevant"]) == 30
    with pytest.raises(InputError, match="closed"):
        enter(owner, selections_on(blind_round))


def test_the_next_round_has_new_names_and_a_new_seed(client, blind_round):
    with pytest.raises(InputError, match="still open"):
        open_round()
    close_round(blind_round)
    assert open_round().seed != blind_round.seed
    assert client.get("/api/v1/datasets/?track=blind").json()["results"][0]["name"] == "R2-AR1"
