import pytest

from ivsweb.rounds.services import close_round
from tests.site.leaderboard.routes import ANALYSES, RANKINGS, about, entry_routes, ranking, ranks


@pytest.fixture
def rivals(add, blind_round):
    """`early` is right on the shown third alone, and `late` on the rest."""
    early = add("Early", lambda each: each.relevant if each.number <= 10 else [], on=blind_round, seconds=1)
    return early, add("Late", lambda each: each.relevant if each.number > 10 else [], on=blind_round)


@pytest.mark.parametrize("role", [None, "owner", "staff"])
def test_an_open_round_refuses_every_analysis_to_everyone(client, rivals, role, request):
    if role:
        client.force_login(request.getfixturevalue(role))
    for path in ANALYSES + entry_routes(rivals[0], "R1-AR1"):
        response = client.get(path, about(*rivals))
        assert response.status_code == 403, path
        assert "when the round closes" in response.text
    for query in (
        "gamma=1",
        "dataset=R1-AR1",
        "family=AR",
        "property=collinear",
        "min_ratio=5",
        "max_ratio=5",
    ):
        assert {client.get(f"{path}?track=blind&{query}").status_code for path in RANKINGS} == {403}


def test_an_open_round_shows_rounded_scores_on_its_first_third(client, rivals):
    assert ranks(client, track="blind") == [
        ("Early", 1), ("Select everything", 2), ("Select nothing", 3), ("Late", 3),
    ]  # fmt: skip
    first = ranking(client, track="blind")[0]
    assert (first["sa"], first["replicates"]) == (1, 20)
    assert first["sa_interval"] is first["tied_with_leader"] is first["seconds"] is None


def test_a_change_too_small_for_the_rounding_changes_no_response(client, add, blind_round):
    def one_extra(replicate):
        others = [name for name in replicate.dataset.info.candidates if name not in replicate.relevant]
        return replicate.relevant + others[: (replicate.dataset.name, replicate.number) == ("R1-AR1", 1)]

    first, second = add("First", one_extra, on=blind_round), add("Second", on=blind_round)
    paths = [
        "/",
        "/datasets/R1-AR1/",
        first.get_absolute_url(),
        *(f"{path}?track=blind" for path in RANKINGS),
    ]
    before = [client.get(path).text for path in paths]

    for entry, cards in [
        (first, list(second.scorecards.values())),
        (second, list(first.scorecards.values())),
    ]:
        for card in cards:
            entry.scorecards.filter(part=card["part"]).update(
                tallies=card["tallies"], outcomes=card["outcomes"]
            )
    assert [client.get(path).text for path in paths] == before
    close_round(blind_round)
    assert ranks(client, track="blind")[:2] == [("First", 1), ("Second", 1)]  # replicate 1 no longer counts


def test_a_closed_round_opens_up_on_its_other_two_thirds(client, add, rivals, blind_round):
    add("Early", lambda each: [], on=blind_round)
    close_round(blind_round)
    rows = ranking(client, track="blind")
    assert (rows[0]["algorithm"], rows[0]["replicates"], rows[0]["sa_interval"]) == ("Late", 40, [1, 1])
    assert rivals[0].pk not in [row["entry"] for row in rows]

    for path in RANKINGS + ANALYSES + entry_routes(rivals[1], "R1-AR1"):
        assert client.get(path, about(*rivals) | {"gamma": 0.4}).status_code == 200, path
    found = client.get(f"/api/v1/submissions/{rivals[1].pk}/explanation/R1-AR1/").json()
    assert (found["replicates"], found["shares"]["exact"]) == (20, 1)
