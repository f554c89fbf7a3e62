"""The checker's rules, on small exercises whose answers are known by construction."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from scipy import stats

import course_lib as cl
from course_lib.checker.authoring import Lesson, Mistake
from course_lib.checker.exercise import Exercise
from course_lib.jupyter.verdicts import VERDICT_TYPE


def exercise(truth, *mistakes, **details):
    listed = [Mistake(code, code, f"You did {code}.") for code in mistakes]
    above = ["import numpy as np, pandas as pd"]
    return Exercise("99.toy", f"answer = {truth}", ["a", "b"], "Good.", above, listed, **details)


@pytest.mark.parametrize(
    ("truth", "mistake", "answer", "status", "name"),
    [
        ("0.59014", "0.59073", 0.59, "correct", None),
        ("0.59014", "0.59073", 0.5901, "correct", None),
        ("0.59014", "0.59073", 0.591, "wrong", "0.59073"),
        ("0.59014", "0.59073", 0.5907, "wrong", "0.59073"),
        ("0.59014", "0.59073", 0.6, "wrong", "too coarse"),
        ("0.59014", "0.59073", -0.59014, "wrong", "sign flipped"),
        ("0.59014", "0.59073", 59, "wrong", "100 times too large"),
        ("-0.0427", "-2.8", -0.04, "correct", None),
        ("-0.0427", "-2.8", "−0.043", "correct", None),
        ("-0.0427", "-0.0391", -0.04, "wrong", "too coarse"),
        ("3.4675e-29", "1.7338e-29", 3.5e-29, "correct", None),
        ("3.4675e-29", "1.7338e-29", 1.73e-29, "wrong", "1.7338e-29"),
        ("3.4675e-29", "1.7338e-29", 1.7e-29, "wrong", None),
        ("3.4675e-29", "1.7338e-29", 0, "wrong", "zero"),
        ("3.4675e-29", "1.7338e-29", 1e-12, "wrong", None),
        (
            "[-11.6, 2.0, 3.4e-29]",
            "[1.0, 2.0, 3.0]",
            [-11.6, 2.0, 1.7e-29],
            "wrong",
            "partly right",
        ),
        ("563", "638", 563.0, "correct", None),
        ("563", "638", 562, "wrong", None),
        ("563", "638", 560, "wrong", "too coarse"),
        ("[2.117, 4.438]", "[3.2, 3.3]", (2.12, 4.44), "correct", None),
        ("[2.117, 4.438]", "[3.2, 3.3]", pd.DataFrame([[2.117, 4.438]]), "correct", None),
        ("[2.117, 4.438]", "[3.2, 3.3]", [pd.Series([2.117]), np.array([4.438])], "correct", None),
        ("[2.117, 4.438]", "[3.2, 3.3]", [4.438, 2.117], "wrong", "order reversed"),
        ("pd.Series({'a': 1.5, 'b': 2.5})", "0.1", {"b": 2.5, "a": 1.5}, "correct", None),
        ("pd.Series({'a': 1.5, 'b': 2.5})", "0.1", {"b": 1.5, "a": 2.5}, "wrong", "order reversed"),
        ("'Gentoo'", "'Adelie'", " gentoo ", "correct", None),
        ("'Gentoo'", "'Adelie'", pd.Series(["Adelie"]), "wrong", "'Adelie'"),
        ("True", "False", "Yes", "correct", None),
        ("{'a', 'b'}", "{'a'}", pd.Index(["b", "a"]), "correct", None),
    ],
)
def test_verdicts(truth, mistake, answer, status, name):
    verdict = exercise(truth, mistake).check(answer)
    assert (verdict.status, verdict.mistake) == (status, name)


def test_rounding_passes_and_a_near_mistake_fails_at_any_scale():
    rng = np.random.default_rng(1)
    for _ in range(200):
        truth = float(rng.choice([-1, 1]) * rng.uniform(1, 10) * 10.0 ** rng.integers(-40, 12))
        mistake = truth * float(1 + rng.choice([-1, 1]) * 10 ** rng.uniform(-4, -1))
        toy = exercise(repr(truth), repr(mistake))
        for digits in (2, 3, 4, 6):
            assert toy.check(float(f"{truth:.{digits}g}")).status == "correct"
        assert toy.check(mistake).mistake == repr(mistake)
        assert toy.check(-truth).mistake == "sign flipped"
        assert toy.check(truth * 1.6).status == "wrong"


def test_hints_come_one_at_a_time_and_the_solution_only_on_request():
    toy = exercise("12345.0", "1.0")
    assert "Hint 2" not in toy.hint().message
    assert "Hint 2" in toy.hint().message
    shown = [toy.hint().message, *map(str, toy.check(1.0)._repr_mimebundle_().values())]
    assert not [text for text in shown if "12345" in text]
    assert "answer = 12345.0" in toy.solution().message


def test_the_saved_verdict_is_versioned_and_holds_no_table():
    toy = exercise("2.0", "1.0")
    assert toy.check(np.float64(1))._repr_mimebundle_()[VERDICT_TYPE] == {
        "version": 1,
        "id": "99.toy",
        "kind": "exercise",
        "status": "wrong",
        "mistake": "1.0",
        "answer": "1",
    }
    assert toy.check(cl.load("penguins")).record["answer"] == "DataFrame"


def test_a_question_records_the_first_choice():
    question = cl.quiz("00.long_reviews")
    assert question.choose("a").status == "wrong"
    assert question.choose("B").status == "correct"
    assert question.verdict.record["answer"] == "A"
    with pytest.raises(cl.CourseError, match="A, B, C"):
        question.choose("Z")


@pytest.mark.parametrize("id", ["01.nothing", "77.slope", 3])
def test_an_unknown_id_lists_the_known_ones(id):
    with pytest.raises(cl.CourseError, match="01"):
        cl.exercise(id)


def solved_by(worked, *mistakes, above="", **details):
    listed = [Mistake(code, code, f"You did {code}.") for code in mistakes]
    cells = ["import numpy as np, pandas as pd\nfrom scipy import stats", above]
    return Exercise("99.toy", worked, ["a", "b"], "Good.", cells, listed, **details)


P_VALUE = "t = 3.1 / 1.5\np = 2 * stats.t.sf(t, 10)"
HALVED, NORMAL = "p / 2", "2 * stats.norm.sf(t)"


@pytest.mark.parametrize(
    ("answer", "status", "name"),
    [
        (2 * stats.t.sf(2.07, 10), "correct", None),
        (0.065, "correct", None),
        (0.0653, "correct", None),
        (0.066, "correct", None),
        (0.062, "wrong", "too coarse"),
        (0.068, "wrong", None),
        (0.0328, "wrong", HALVED),
        (stats.t.sf(2.07, 10), "wrong", HALVED),
        (0.033, "wrong", None),
        (0.03, "wrong", None),
        (0.032861, "wrong", None),
        (stats.norm.sf(3.1 / 1.5), "wrong", f"{NORMAL}, and {HALVED}"),
    ],
)
def test_rounding_on_the_way_and_slips_that_combine(answer, status, name):
    verdict = solved_by(P_VALUE, HALVED, NORMAL, tolerance=0).check(answer)
    assert (verdict.status, verdict.mistake) == (status, name)


def test_two_slips_that_each_scale_the_answer_are_both_named():
    toy = solved_by("se = 1.3 / 7", "1.3 / 49", "1.3**2 / 7")
    assert toy.check(1.3**2 / 49).mistake == "1.3 / 49, and 1.3**2 / 7"


def test_a_rounding_that_ruins_the_result_is_explained_and_does_not_pass():
    toy = solved_by("r2 = 1 - 1 / 713\nvif = 1 / (1 - r2) / 3", "r2")
    assert toy.check(1 / (1 - 0.999) / 3).mistake == "rounded too early"


@pytest.mark.parametrize(
    ("truth", "mistake", "answer", "name"),
    [
        ("0.01861", "0.019607", 0.02, "too coarse"),
        ("[102.09, 160.99]", "[131.24, 131.84]", [131.289, 131.791], None),
        ("[4209.96, 4188.69, 4206.67]", "1.0", [4201.754] * 3, "all the same"),
        ("[4209.96, 4188.69, 4206.67]", "1.0", [4200] * 3, "all the same"),
        ("[4209.96, 4188.69, 4206.67]", "1.0", [4215.3, 4100.0, 4211.9], None),
    ],
)
def test_no_slip_is_named_on_a_coarse_or_chance_match(truth, mistake, answer, name):
    verdict = exercise(truth, mistake, within=0.01).check(answer)
    assert (verdict.status, verdict.mistake) == ("wrong", name)
    assert "You did" not in verdict.message


def test_a_variable_left_in_a_copied_line_is_named():
    above = "x, y = np.array([1.0, 2, 7]), np.array([3.0, 5, 11])\nspread = np.std(x)"
    toy = solved_by("ratio = y.sum() / y.std()", above=above)
    assert toy.check(19 / np.std([1, 2, 7])).mistake == "the lesson's x left in"
    assert toy.check(10 / np.std([1, 2, 7])).mistake == "the lesson's x left in"
    assert toy.check(np.std([1, 2, 7])).mistake == "the lesson's spread left in"
    assert toy.check(19 / np.std([3, 5, 11])).status == "correct"


def test_a_check_draws_nothing():
    above = "import matplotlib.pyplot as plt\nx = np.arange(4.0)\nfig, ax = plt.subplots()"
    toy = solved_by("plt.plot(x)\nplt.show()\ntop = x.max() / 7", above=above)
    before = plt.get_fignums()
    assert [toy.check(answer).status for answer in (3 / 7, 1.2345)] == ["correct", "wrong"]
    assert plt.get_fignums() == before


@pytest.fixture
def fault(tmp_path):
    (tmp_path / "lesson.py").write_text(
        '# %% tags=["exercise"]\nfault = ...\nslope = ...\n'
        'cl.exercise("99.fault").check(fault, slope)\n'
        '# %% tags=["solution"]\nfault = "B"\nslope = 3 / 7\n'
    )
    lesson = Lesson(str(tmp_path / "exercises.py"))
    choices, mistakes = {"A": "Not A.", "C": "Not C."}, [Mistake("half", "slope / 2", "Half.")]
    lesson.exercise("99.fault", hints=[], why="Good.", choices=choices, mistakes=mistakes)
    return lesson.exercises["99.fault"]


@pytest.mark.parametrize(
    ("parts", "status", "words"),
    [
        (("B", 3 / 7), "correct", "Good."),
        ((0.43, " (b) "), "correct", "Good."),
        (({"fault": "b", "slope": "0.429"},), "correct", "Good."),
        (("B", pd.Series([3 / 7])), "correct", "Good."),
        (("A", 3 / 7), "wrong", "Not A."),
        (("c", 1), "wrong", "Not C."),
        (("B", 3 / 14), "wrong", "Your choice is right. Now the number. Half."),
        (("D", 3 / 7), "wrong", '`"A"`, `"B"`, `"C"`'),
        (("A", "B", 3 / 7), "wrong", "exactly one"),
        (("B",), "wrong", "a number as well"),
        (("B", ...), "unattempted", "Replace"),
    ],
)
def test_a_choice_with_a_number(fault, parts, status, words):
    verdict = fault.check(*parts)
    assert verdict.status == status
    assert words in verdict.message


def test_a_choice_is_recorded_with_its_number_and_may_stand_alone(fault):
    record = fault.check("A", 3 / 7).record
    assert (record["mistake"], record["answer"]) == ("chose A", "A, 0.428571")
    alone = solved_by("cause = 'uneven spread'", choices={"curve": "It is straight."})
    assert alone.check("Uneven_spread").status == "correct"
    assert alone.check("curve").message == "It is straight."
