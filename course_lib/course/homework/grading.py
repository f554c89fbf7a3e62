"""`lm-course grade`."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from course_lib.course.homework import scores
from course_lib.course.homework.collecting import FEEDBACK, collect
from course_lib.course.homework.copying import flag_copies
from course_lib.course.homework.entered import take_entries
from course_lib.course.homework.identity import identify
from course_lib.course.homework.key import Key, read_key
from course_lib.course.homework.marking import mark
from course_lib.course.homework.pages import class_page, feedback_page, tally
from course_lib.course.homework.results import Results
from course_lib.course.homework.roster import Roster
from course_lib.course.homework.scores import Status, shown
from course_lib.course.homework.scripts import Reason, Script
from course_lib.course.output import as_csv, as_text
from course_lib.errors import CourseError

_COLUMNS = ["student_id", "name", "score", "out_of", "flags", "status", "score_so_far"]
_HELD_NAMED = 10


def grade(
    key_file: Path,
    places: list[Path],
    out: Path | None = None,
    roster_file: Path | None = None,
    column: str | None = None,
) -> str:
    """Mark the class and write its files. Returns what to print."""
    if column and not roster_file:
        raise CourseError("--column names a column of the roster. Give --roster too.")
    key = read_key(key_file)
    assignment = key.assignment
    stem = _stem(out, f"{assignment.name}-grades")
    table, page, sheet, upload, folder = (
        Path(f"{stem}{end}") for end in (".csv", ".html", ".marks.csv", ".upload.csv", FEEDBACK)
    )
    if roster_file and roster_file.resolve() in (p.resolve() for p in (table, sheet, upload)):
        raise CourseError(f"The results would replace {roster_file}. Choose another --out.")
    roster = Roster(roster_file, assignment.name, key.out_of, column) if roster_file else None

    scripts = collect(places, assignment)
    notes = identify(scripts, roster)
    scripts.sort(key=lambda script: (script.name.casefold(), script.file))
    for script in scripts:
        mark(script, assignment)
    flag_copies(scripts, key)
    new_sheet, unused = take_entries(sheet, scripts, key)
    notes += [*unused, *(_fill(roster, scripts, key) if roster else ())]
    if not roster and upload.exists():
        notes.append(f"{upload.name} is from an earlier grading. Give --roster to renew it.")

    links = {script: f"{folder.name}/{name}" for script, name in _page_names(scripts)}
    contents = {
        table: as_csv(_rows(scripts, key)),
        page: class_page(scripts, key, links, sheet.name, notes),
        **({upload: roster.sheet.as_bytes()} if roster else {}),
        **{stem.parent / link: feedback_page(script, key) for script, link in links.items()},
    }
    Results(stem, assignment.id).write(contents, {sheet: new_sheet} if new_sheet else {})

    held = [script for script in scripts if scores.status(script, key) == Status.HELD]
    lines = [tally(scripts, key)]
    lines += [f"  {s.name}: {'; '.join(map(str, s.holding))}" for s in held[:_HELD_NAMED]]
    lines += [*notes, f"Wrote {page}, {table} and the students' pages in {folder}."]
    if any(scores.status(script, key) in (Status.HELD, Status.TO_MARK) for script in scripts):
        lines.append(f"Enter marks and decisions in {sheet}, then run this command again.")
    if roster:
        lines.append(f"The sheet to upload is {upload}. Only final scores are in it.")
    return "\n".join(lines)


def _stem(out: Path | None, usual: str) -> Path:
    if out is None or out.name in ("", ".."):
        return (out or Path()) / usual
    return out.with_suffix("") if out.suffix.lower() in (".html", ".csv") else out


def _fill(roster: Roster, scripts: list[Script], key: Key) -> list[str]:
    notes, sharers = [], Counter(script.row for script in scripts)
    for script in scripts:
        if (final := scores.score(script, key)) is None:
            continue
        if script.row is None or sharers[script.row] > 1:
            notes.append(f"{script.name} has no row of their own in the roster. Enter it by hand.")
        elif there := roster.enter(script.row, final):
            script.flag(Reason.OTHER_MARK, f"{there} is left as it is", holds=False)
            notes.append(f"The roster already gives {script.name} {there!r}, which is left there.")
    return [*roster.notes, *notes]


def _page_names(scripts: list[Script]) -> Iterator[tuple[Script, str]]:
    seen = Counter[str]()
    for script in scripts:
        if script.marks:
            words = re.findall(r"[^\W_]+", f"{script.name[:40]} {script.typed[:20]}".casefold())
            name = "-".join(dict.fromkeys(words)) or "student"
            seen[name] += 1
            yield script, name + f"_{seen[name]}" * (seen[name] > 1) + ".html"


def _rows(scripts: list[Script], key: Key) -> Iterator[list[str]]:
    numbers = range(1, len(key.points) + 1)
    yield [*_COLUMNS, *(f"q{number}" for number in numbers), "platform_id", "file"]
    for script in scripts:
        points = [scores.so_far(script, key), *(scores.points(script, n, key) for n in numbers)]
        yield [
            _as_id(script.typed),
            _as_id(script.name),
            shown(scores.score(script, key)),
            shown(key.out_of),
            as_text(" | ".join(map(str, script.flags))),
            scores.status(script, key),
            *(shown(each) if script.marks else "" for each in points),
            _as_id(script.hand_in.id if script.hand_in else ""),
            as_text(script.file),
        ]


def _as_id(id: str) -> str:
    """A spreadsheet leaves a short whole number as it is, and it must still match in a join."""
    return id if re.fullmatch(r"[1-9][0-9]{0,10}", id) else as_text(id)
