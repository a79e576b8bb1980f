import json
from concurrent.futures import ThreadPoolExecutor

from benchmark_core import load_replicate
from benchmark_core.selectors.running import replicate_seed, run_selector


def run(number):
    replicate = load_replicate("AR9_70", number)
    return run_selector("iis", replicate.X, replicate.y, replicate_seed("AR9_70", number), {"n_trees": 50})


def test_results_do_not_depend_on_the_number_of_workers():
    alone = [run(number).steps for number in range(1, 7)]
    with ThreadPoolExecutor(3) as pool:
        assert [outcome.steps for outcome in pool.map(run, range(1, 7))] == alone


def test_steps_are_ready_for_json_and_match_the_selection():
    outcome = run(1)
    steps = json.loads(json.dumps(outcome.steps, allow_nan=False))
    assert tuple(step["input"] for step in steps if step["accepted"]) == outcome.selected != ()


def test_each_replicate_has_its_own_seed():
    assert len({replicate_seed(name, number) for name in ("AR1", "TAR1") for number in range(1, 31)}) == 60
