"""What the build runs inside a lesson's kernel, between the lesson's own cells."""

import json
import traceback
from typing import Any

from IPython.display import display

from course_lib.checker import choices
from course_lib.checker.catalogue import exercise
from course_lib.checker.snippets import Names, Snippet, run
from course_lib.errors import CourseError
from course_lib.jupyter.session import shell

FAULT_TYPE = "application/vnd.lm-course.fault+json"

_answers: Names = {}


def fill(value: Any, style: str) -> str:
    if isinstance(value, float) and not style:
        raise CourseError("A number in the prose needs a format, as in {{ slope:.2f }}")
    text = format(value, style)
    return text if isinstance(value, str) else text.replace("-", "−")


def say(*filled: str) -> None:
    print(json.dumps(filled))


def solve(solution: str) -> None:
    """Run it, and leave the notebook's variables alone."""
    lesson = dict(shell().user_ns)
    names = {**lesson, **_answers}
    run(solution, names)
    _answers.update({name: v for name, v in names.items() if lesson.get(name) is not v})


def prove(check: str) -> None:
    verdict = run(check, {**shell().user_ns, **_answers})
    if verdict.status != "correct":
        raise CourseError(f"The solution does not pass its own check: {verdict.message}")


def prove_feedback(id: str) -> None:
    """Each other route is marked right, and each mistake gets its own message."""
    item = exercise(id)
    given = {name: _answers[name] for name in item.given}
    names = {**item.variables, **given}
    with item.at_home():
        truth = run(item.worked, names)

    def judged(code: Snippet, what: str) -> tuple[str, str | None]:
        try:
            with item.at_home():
                answer = run(code, dict(names))
        except Exception as problem:
            raise CourseError(f"{what} fails with {problem!r}") from None
        if item.choices and code not in item.also:
            answer = [*choices.split(truth)[0], answer]
        verdict = item.judge(answer, given)
        return verdict.status, verdict.mistake

    for code in (*item.also, *item.variants):
        if judged(code, f"The other route {code!r}")[0] != "correct":
            raise CourseError(f"The other route {code!r} does not give the solution's answer.")
    for mistake in item.mistakes:
        status, taken_for = judged(mistake.code, f"The mistake {mistake.name!r}")
        if (status, taken_for) != ("wrong", mistake.name):
            rival = repr(taken_for) if taken_for else "the right answer"
            raise CourseError(f"The mistake {mistake.name!r} cannot be told from {rival}.")


def report_faults() -> None:
    """Send the build each error as data, since a traceback's text differs between versions."""

    def after_cell(result: Any) -> None:
        if problem := result.error_before_exec or result.error_in_exec:
            frames = traceback.extract_tb(problem.__traceback__)
            lines = (frame.lineno for frame in frames if frame.name == "<module>")
            kind = "" if isinstance(problem, CourseError) else f"{type(problem).__name__}: "
            fault = {
                "cause": f"{kind}{problem}".removesuffix(": "),
                "line": next(lines, getattr(problem, "lineno", None)) or 1,
                "frames": [(frame.filename, frame.lineno) for frame in frames],
            }
            display({FAULT_TYPE: fault}, raw=True)

    shell().events.register("post_run_cell", after_cell)
