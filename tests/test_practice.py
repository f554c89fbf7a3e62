"""Which problem comes next, what is recorded, and the mock exam."""

import shutil
from datetime import UTC, datetime, timedelta
from random import Random

import numpy as np
import pytest

import course_lib as cl
from course_lib import paths
from course_lib.checker.practice.schedule import next_kind, standings
from course_lib.checker.snippets import run
from course_lib.jupyter import session
from course_lib.jupyter.record import Record

NOW = datetime(2027, 1, 4, tzinfo=UTC)


@pytest.fixture
def record(tmp_path, monkeypatch):
    shutil.copy(paths.NOTEBOOKS / "00_start_here.ipynb", tmp_path)
    monkeypatch.setattr(session, "record", lambda: Record(tmp_path))
    monkeypatch.setattr(session, "folder", lambda: tmp_path)
    return Record(tmp_path)


def solved(problem):
    return run(problem.worked, dict(problem.variables))


def tried(id, seed, status="correct"):
    return {"id": id, "kind": "practice", "status": status, "seed": seed, "time": NOW.isoformat()}


def test_a_seed_repeats_a_problem_and_no_seed_does_not():
    first, again = cl.practice("01", seed=3), cl.practice(1, seed=3)
    assert first.id == again.id and first.data.equals(again.data)
    assert len({cl.practice(first.id).data.to_csv() for _ in range(5)}) >= 4
    assert len({cl.practice("01", seed=seed).id for seed in range(30)}) >= 4


def test_changing_the_data_cannot_move_the_answer():
    problem = cl.practice("01.predicted_gap", seed=1)
    untouched = solved(cl.practice(problem.id, seed=1))
    problem.data.iloc[:, 1] = 0
    assert problem.check(untouched).status == "correct"
    assert problem.check(0).status == "wrong"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["00"], "has no problems"), (["01.nope"], "01.better_line"), (["01", -1], "whole number")],
)
def test_a_bad_request_names_its_cause(arguments, cause):
    with pytest.raises(cl.CourseError, match=cause):
        cl.practice(*arguments)


@pytest.mark.parametrize("seed", range(5))
def test_a_missed_kind_returns_at_growing_gaps(seed):
    ids, entries, chance = (
        [f"01.{n}" for n in range(60)],
        [tried("01.0", -1, "wrong")],
        Random(seed),
    )
    for turn in range(55):
        entries.append(tried(next_kind(ids, entries, chance, NOW), turn))
    places = [place for place, entry in enumerate(entries) if entry["id"] == "01.0"]
    assert (np.diff(places) - 1).tolist() == [2, 5, 12, 30]


def test_a_missed_kind_is_the_first_thing_next_day():
    entries, ids = [tried("01.a", 1, "wrong")], ["01.a", "01.b"]
    assert next_kind(ids, entries, Random(0), NOW) == "01.b"
    assert next_kind(ids, entries, Random(0), NOW + timedelta(1)) == "01.a"


def test_only_first_answers_make_a_kind_secure(record):
    for seed, first_look in [(1, "wrong"), (2, "solution"), (3, None)]:
        problem = cl.practice("01.better_line", seed=seed)
        if first_look:
            problem.solution() if first_look == "solution" else problem.check("A", 1)
        assert problem.check(solved(problem)).status == "correct"
    assert standings(record.read())["01.better_line"].run == 1
    assert "Secure:" not in repr(cl.progress())
    problem = cl.practice("01.better_line", seed=4)
    problem.check(solved(problem))
    assert "Secure:\n  Judge lines by their residuals" in repr(cl.progress())


def test_the_mix_holds_the_lessons_done_so_far(record):
    assert {cl.practice().id[:2] for _ in range(10)} == {"01"}
    for id in ("01.sse", "01.slope", "03.p_value", "03.std_error", "05.lstsq"):
        cl.exercise(id).check(1)
    assert {cl.practice(seed=seed).id[:2] for seed in range(30)} == {"01", "03"}


def test_an_exam_says_nothing_until_it_is_finished(record, capsys):
    exam = cl.mock_exam("01.better_line", problems=3, seed=2)
    (right, score), said = solved(exam._problems[1]), set()
    wrong = "AB".replace(right, "")
    for answers in ([(right,), (wrong,)], [(wrong, score), (right, 1), (right, score)]):
        replies = {repr(exam.answer(1, *answer)) for answer in answers}
        assert len(replies) == 1
        said |= replies
    assert sum("not taken" in reply for reply in said) == 1
    exam.answer(2, "A", 1)
    exam.finish()
    assert "Still blank: 3" in capsys.readouterr().out and not record.read()
    exam.finish(with_blanks=True)
    assert "1 of 3 right" in capsys.readouterr().out
    assert [entry["status"] for entry in record.read()] == ["correct", "wrong", "wrong"]
    assert "finished" in repr(exam.answer(3, "A", 1))
