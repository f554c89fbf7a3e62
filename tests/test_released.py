"""Students' notebooks from version 1.1.0 still run, and each id keeps its answer."""

import json
from pathlib import Path

import numpy as np
import pytest

import course_lib as cl
from tests.test_exercises import is_measured, solve

# As that release's own checker worked them out. Of a long answer, the first eight numbers.
RELEASED = json.loads(Path(__file__).with_name("released.json").read_text("utf-8"))


@pytest.mark.parametrize(("id", "released"), RELEASED["answers"].items())
def test_an_id_keeps_its_answer(id, released):
    answer, _, given = solve(id)
    if is_measured(answer):
        assert np.ravel(answer)[:8] == pytest.approx(released, rel=1e-4, abs=1e-40)
    else:
        released = type(answer)(*released) if isinstance(answer, int) else released
        assert cl.exercise(id).check(released, **given).status == "correct"


def test_every_question_and_figure_is_still_there():
    assert all(cl.quiz(id).question.options for id in RELEASED["questions"])
    assert set(RELEASED["figures"]) <= set(cl.figures.ALL)
