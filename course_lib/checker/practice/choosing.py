"""`cl.practice`: a fresh problem, from the lessons that this student has done."""

import secrets
from collections.abc import Iterable
from random import Random

from course_lib.checker.catalogue import lesson_in
from course_lib.checker.practice.kinds import (
    Kind,
    checked_seed,
    find_kinds,
    kinds_in,
    lessons_with_problems,
)
from course_lib.checker.practice.problem import Problem
from course_lib.checker.practice.schedule import next_kind
from course_lib.jupyter import session
from course_lib.jupyter.verdicts import Entry
from course_lib.lessons.folders import key_in

Lessons = str | int | Iterable[str | int] | None

# A lesson joins the mix once this many of its exercises, or any of its problems, have been tried.
_EXERCISES_TRIED = 2


def practice(lesson: Lessons = None, seed: int | None = None) -> Problem:
    """A problem from a lesson, a list of lessons or one kind; with none, from all done so far.

    With a lesson and a seed it is the same for everyone. Otherwise the record guides the choice.
    """
    entries = [] if lesson is not None and seed is not None else recorded()
    kinds = {kind.id: kind for kind in chosen_kinds(lesson, entries)}
    seed = seed_or_fresh(seed)
    return kinds[next_kind(list(kinds), entries, Random(seed))].draw(seed)


def recorded() -> list[Entry]:
    return record.read() if (record := session.record()) else []


def seed_or_fresh(seed: int | None) -> int:
    return secrets.randbelow(10**6) if seed is None else checked_seed(seed)


def chosen_kinds(lessons: Lessons, entries: list[Entry]) -> list[Kind]:
    if isinstance(lessons, Iterable) and not isinstance(lessons, str):
        kinds = {kind.id: kind for name in lessons for kind in find_kinds(name)}
        return list(kinds.values()) or chosen_kinds(None, entries)
    if lessons is not None:
        return find_kinds(lessons)
    tried = {str(entry["id"]) for entry in entries if entry["kind"] == "exercise"}
    practised = {key_in(e["id"]) for e in entries if e["kind"] == "practice"}
    known = lessons_with_problems()
    done = [
        lesson
        for lesson in known
        if lesson.key in practised
        or (tried and len(tried & lesson_in(lesson).exercises.keys()) >= _EXERCISES_TRIED)
    ]
    return [kind for lesson in done or known[:1] for kind in kinds_in(lesson)]
