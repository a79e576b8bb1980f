from benchmark_core.comparison.explanation import Candidate, explain

SELECTIONS = {1: ["a", "b"], 2: ["b", "a", "c"], 3: [], 4: ["c"]}
TRUTH = dict.fromkeys(range(1, 31), ("a", "b"))


def test_each_kind_of_mistake_is_counted():
    found = explain(SELECTIONS, TRUTH, "dcba", ordered=True)
    assert found.shares == {"exact": 0.25, "over": 0.25, "under": 0.25, "both": 0.25}
    assert found.candidates == [
        Candidate("b", relevant=4, picked=2, picked_rightly=2, steps={1: 1, 2: 1}),
        Candidate("a", relevant=4, picked=2, picked_rightly=2, steps={1: 1, 2: 1}),
        Candidate("c", relevant=0, picked=2, picked_rightly=0, steps={1: 1, 3: 1}),
        Candidate("d", relevant=0, picked=0, picked_rightly=0, steps={}),
    ]


def test_unordered_selections_have_no_steps():
    assert {each.steps for each in explain(SELECTIONS, TRUTH, "abc", ordered=False).candidates} == {None}


def test_the_truth_may_differ_by_replicate():
    found = explain({1: ["a"], 2: ["a"]}, {1: ["a"], 2: ["b"]}, "ab", ordered=False)
    assert found.candidates[0] == Candidate("a", relevant=1, picked=2, picked_rightly=1, steps=None)
    assert found.shares == {"exact": 0.5, "over": 0, "under": 0, "both": 0.5}
