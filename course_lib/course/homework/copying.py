"""Wrong answers that fit a classmate's data more closely than chance would allow."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import prod

import numpy as np

from course_lib.checker.matching import figures_in
from course_lib.course.homework.answers import parts
from course_lib.course.homework.key import Key
from course_lib.course.homework.scripts import Reason, Script
from course_lib.words import listed

# A script is flagged if so good a fit to anyone in the class is less likely than this.
_BY_CHANCE = 0.01
_MOST_FIGURES = 8


def flag_copies(scripts: list[Script], key: Key) -> None:
    marked = [script for script in scripts if script.marks]
    fits: dict[Script, dict[Script, dict[int, float]]] = defaultdict(lambda: defaultdict(dict))
    for number in key.assignment.problems:
        for script, source, chance in _fits(marked, number, key):
            fits[script][source][number] = chance
    for script, sources in fits.items():
        source = min(sources, key=lambda each: prod(sources[each].values()))
        if prod(sources[source].values()) * (len(marked) - 1) < _BY_CHANCE:
            numbers = listed(sources[source], most=30)
            script.flag(Reason.COPIED, f"that of {source.name}, in answer to {numbers}")


def _fits(scripts: list[Script], number: int, key: Key) -> Iterator[tuple[Script, Script, float]]:
    """Each wrong answer that is a classmate's right one or known slip, with the chance of that."""
    marks = {script: script.marks[number] for script in scripts}
    pool = [(script, parts(mark.right)[1]) for script, mark in marks.items()]
    truths = {script.student: numbers for script, numbers in pool}.values()
    floor = _share_of_ties([*truths, *(parts(probe[3])[1] for probe in key.probes[number - 1])])
    slips = (
        s for s, mark in marks.items() if mark.mistake and not mark.mistake.startswith("chose")
    )
    pool += [(script, parts(marks[script].given)[1]) for script in slips]
    by_size = {
        size: (
            [s for s, v in pool if len(v) == size],
            np.array([v for _, v in pool if len(v) == size]),
        )
        for size in {len(numbers) for _, numbers in pool} - {0}
    }
    for script, mark in marks.items():
        given = np.array(parts(mark.given)[1], dtype=float)
        # A slip that the student's own data explain needs no other explanation.
        is_explained = mark.mistake and not mark.mistake.startswith("chose")
        if mark.share == 1 or is_explained or given.size not in by_size or not given.all():
            continue
        figures = np.array([min(figures_in(each), _MOST_FIGURES) for each in given[:, None]])
        last_place = 10 ** (np.floor(np.log10(np.abs(given))) + 1 - figures)
        owners, values = by_size[given.size]
        # The first figure and a half may be much the same for everyone.
        chance = max(floor, float(np.minimum(1, 10 ** (1.5 - figures)).prod()))
        for place in np.flatnonzero((np.abs(values - given) <= 0.51 * last_place).all(axis=1)):
            if owners[place].student != script.student:
                yield script, owners[place], chance


def _share_of_ties(truths: list[list[float]]) -> float:
    """Counts and proportions come up again by chance, however many figures they have."""
    counts = Counter(tuple(f"{number:.7g}" for number in each) for each in truths).values()
    return sum(n * (n - 1) for n in counts) / (len(truths) * (len(truths) - 1))
