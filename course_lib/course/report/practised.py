"""What a student's practice has made secure."""

from collections.abc import Iterator, Sequence

from course_lib.checker.practice.schedule import standings
from course_lib.jupyter.verdicts import Entry
from course_lib.lessons.folders import key_in


def practised(entries: Sequence[Entry]) -> dict[str, list[str]]:
    """The kinds of problem in each lesson practised, under a heading for how they stand."""
    groups: dict[str, list[str]] = {"Secure": [], "Not yet secure": [], "Not yet practised": []}
    known = standings(entries)
    for id, skill in _skills(set(map(key_in, known))):
        heading = "Secure" if id in known and known[id].is_secure else "Not yet secure"
        groups[heading if id in known else "Not yet practised"].append(f"{skill} ({id})")
    return {heading: skills for heading, skills in groups.items() if skills}


def _skills(keys: set[str]) -> Iterator[tuple[str, str]]:
    if keys:
        # Only now: the problems need pandas, and `start` should not wait for it.
        from course_lib.checker.practice.kinds import kinds_in, lessons_with_problems

        for lesson in lessons_with_problems():
            if lesson.key in keys:
                yield from ((kind.id, kind.skill) for kind in kinds_in(lesson))
