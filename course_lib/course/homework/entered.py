"""The sheet in which the instructor enters marks and decisions. Rows are only ever added to it."""

from collections.abc import Iterator
from pathlib import Path

from course_lib.course.homework.assignment import digest
from course_lib.course.homework.key import Key
from course_lib.course.homework.scripts import Entered, Script
from course_lib.course.homework.sheets import Sheet, as_number, read_sheet
from course_lib.course.output import as_text
from course_lib.errors import CourseError

ACCEPT = "accept"

_COLUMNS = ["question", "name", "mark", "out_of", "comment", "answer", "reference"]
_PAPER = 0
_LONGEST_CELL = 30_000  # Excel's limit is not far above.


def take_entries(path: Path, scripts: list[Script], key: Key) -> tuple[bytes | None, list[str]]:
    """Give the scripts what was entered. Returns the sheet, if it needs new rows, and any notes."""
    sheet = read_sheet(path) if path.exists() else Sheet([list(_COLUMNS)])
    prefix = f"r{key.assignment.id[:6]}-"
    references = [sheet.cell(row, "reference") for row in sheet.rows[1:]]
    is_ours = all(sheet.column(title) is not None for title in ("mark", "reference"))
    if not is_ours or not all(each.startswith(prefix) for each in references if each):
        raise CourseError(
            f"{path} is not this homework's sheet of marks, or has lost a column, so nothing was "
            "written. Restore it, or choose another name with --out."
        )
    filled: dict[str, tuple[int, str, str]] = {}
    for line, (reference, row) in enumerate(zip(references, sheet.rows[1:], strict=True), start=2):
        if typed := sheet.cell(row, "mark"):
            if not reference or filled.get(reference, (0, typed))[1] != typed:
                fault = (
                    "repeats an earlier row with another mark" if reference else "has no reference"
                )
                raise CourseError(f"Row {line} of {path} {fault}. Mend or delete that row.")
            filled[reference] = line, typed, sheet.cell(row, "comment")
    known, used, size = set(references), set(), len(sheet.rows)
    for script, number, text, content in _wanted(scripts, key):
        reference = prefix + digest(number, content)[:12]
        out_of = key.worth(number) if number else key.out_of
        used.add(reference)
        if reference in filled:
            line, typed, comment = filled[reference]
            entered = Entered(_points(typed, out_of, number, f"Row {line} of {path}"), comment)
            if number == _PAPER:
                script.decision = entered
            else:
                script.written[number] = entered
        elif reference not in known:
            known.add(reference)
            name, shown = as_text(script.name), as_text(text[:_LONGEST_CELL])
            cells = [str(number or "flagged"), name, "", f"{out_of:g}", "", shown, reference]
            new = dict(zip(_COLUMNS, cells, strict=True))
            sheet.rows.append([new.get(title.strip().casefold(), "") for title in sheet.rows[0]])
    notes = [
        f"Row {line} of {path.name} is not used: its answer or flags are no longer the same."
        for reference, (line, *_) in filled.items()
        if reference not in used
    ]
    sheet.encoding = "utf-8-sig"
    return sheet.as_bytes() if len(sheet.rows) > size else None, notes


def _wanted(scripts: list[Script], key: Key) -> Iterator[tuple[Script, int, str, object]]:
    """Each thing to decide, its text, and what must stay the same for a decision to stand."""
    for script in scripts:
        if script.holding and script.hand_in:
            answers = sorted((number, answer.value) for number, answer in script.answers.items())
            reasons = sorted({flag.reason for flag in script.holding})
            who = script.hand_in.id or script.hand_in.name
            text = " | ".join(map(str, script.holding))
            yield script, _PAPER, text, (who, script.student, answers, reasons)
    for number in key.assignment.questions:
        for script in scripts:
            if answer := script.answers.get(number):
                yield script, number, str(answer.value), (script.student, answer.value)


def _points(typed: str, out_of: float, number: int, where: str) -> float | None:
    if number == _PAPER and typed.casefold() == ACCEPT:
        return None
    if (points := as_number(typed)) is None or not 0 <= points <= out_of:
        raise CourseError(
            f"{where} has the mark {typed!r}. Enter a number from 0 to {out_of:g}"
            + f", or {ACCEPT}" * (number == _PAPER)
            + ". Nothing was written."
        )
    return points
