"""The checker's rules, on small exercises whose answers are known by construction."""

import numpy as np
import pandas as pd
import pytest

import course_lib as cl
from course_lib.checker.exercise import Exercise, Mistake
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
        ("3.4675e-29", "1.7338e-29", 1.7e-29, "wrong", "1.7338e-29"),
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
