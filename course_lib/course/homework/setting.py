"""`lm-course assign` and `lm-course solve`."""

import math
import os
import re
import secrets
from dataclasses import replace
from pathlib import Path

from course_lib.checker.practice.kinds import find_kinds, kinds_in, lessons_with_problems
from course_lib.course.folder import command
from course_lib.course.homework.assignment import Assignment
from course_lib.course.homework.ids import canonical
from course_lib.course.homework.key import Key, probe, read_key
from course_lib.course.homework.notebook import as_bytes, handout, points_in_words, worked
from course_lib.course.output import write_whole
from course_lib.errors import CourseError

_USUAL_POINTS = 2.0


def assign(
    name: str,
    chosen: list[str],
    points: list[float],
    questions: list[str],
    question_points: list[float],
) -> str:
    """Write the notebook and the key. `chosen` names lessons or kinds. Returns what to print."""
    name = name.removesuffix(".ipynb")
    if not re.fullmatch(r"\w[\w .-]{0,59}", name):
        raise CourseError(f"{name!r} cannot name a homework. Use letters and digits, as in hw1.")
    notebook, key_file = Path(f"{name}.ipynb"), Path(f"{name}.key.json")
    for path in (key_file, notebook):
        _require_new(path, "Work that is out can be marked only with its own key.")
    if not chosen:
        every = (kind for lesson in lessons_with_problems() for kind in kinds_in(lesson))
        menu = "".join(f"\n  {kind.id}: {kind.skill}" for kind in every)
        raise CourseError(f"Choose with --lessons 01 02, or with --kinds from these:{menu}")
    if not all(map(str.strip, questions)):
        raise CourseError("A written question is empty. Put each in quotes after --written.")
    kinds = [kind for each in chosen for kind in find_kinds(each)]
    worth = _shared_out(points, len(kinds), "--points", "problems")
    worth += _shared_out(question_points, len(questions), "--written-points", "written questions")
    assignment = Assignment(secrets.token_hex(8), name, [k.id for k in kinds], len(questions), [])
    probes = [probe(assignment, number) for number in assignment.problems]
    assignment = replace(assignment, samples=[first[0] for first, *_ in probes])
    key = Key(assignment, worth, questions, probes)
    write_whole({key_file: key.as_json(), notebook: as_bytes(handout(key))})

    titles = [*(f"{kind.skill} ({kind.id})" for kind in kinds), *questions]
    lines = [f"{n:>3}. {t}: {points_in_words(key.worth(n))}" for n, t in enumerate(titles, start=1)]
    lines.append(f"Hand out {notebook}. Keep {key_file}: nothing can be marked without it.")
    lines += [
        f"Students need your lesson {own}: hand it out, or build the site with it."
        for own in sorted({kind.lesson.name for kind in kinds if not kind.lesson.is_stock})
    ]
    quoted = f'"{key_file}"' if " " in name else key_file
    return "\n".join([*lines, f"To see one paper: {command()} solve {quoted} ID --out try.ipynb"])


def solve(key_file: Path, student: str, out: Path) -> str:
    if not canonical(student):
        raise CourseError(f"{student!r} is not a student's ID: it has no letter or digit.")
    _require_new(out, "It may hold someone's work.")
    write_whole({out: as_bytes(worked(read_key(key_file), student))})
    return f"Wrote {out}, with every problem worked for the ID {student}."


def _require_new(path: Path, why: str) -> None:
    if os.path.lexists(path):
        raise CourseError(f"{path} exists, so nothing was written. {why} Choose another name.")


def _shared_out(points: list[float], size: int, flag: str, things: str) -> list[float]:
    if len(points) not in (0, min(1, size), size):
        raise CourseError(
            f"There are {size} {things}, and {flag} gives {len(points)} numbers. "
            "Give one for them all, or one for each."
        )
    if not all(0 < each < math.inf for each in points):
        raise CourseError(f"Each number after {flag} must be above zero.")
    return list(points) if len(points) == size else (points or [_USUAL_POINTS]) * size
