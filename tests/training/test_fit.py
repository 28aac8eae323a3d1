import numpy as np

from training.clips.fit import fitted


def cases(truth, count=600):
    cues = np.random.default_rng(0).random((count, 2))
    return [([{"one": one, "other": other}], 0 if truth(one, other) else None) for one, other in cues]


def test_tumbling_is_told_by_combinations_of_cues():
    model = fitted("tumbled", cases(lambda one, other: (one > 0.5) != (other > 0.5), 3000))
    chances = [model.chance({"one": one, "other": other}) for one in (0.2, 0.8) for other in (0.2, 0.8)]
    assert [round(chance) for chance in chances] == [0, 1, 1, 0]


def test_a_few_cases_that_no_cue_could_tell_do_not_blunt_the_rest():
    misleading = [([{"one": 1.0, "other": 0.5}], None)] * 12
    model = fitted("throw", cases(lambda one, _: one > 0.5) + misleading)
    assert model.chance({"one": 0.75, "other": 0.5}) > 0.98
