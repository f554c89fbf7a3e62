"""Canvas's or Moodle's own sheet, or a plain class list: who is in it, and where marks go."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from course_lib.course.hand_ins.platforms import MOODLE
from course_lib.course.hand_ins.students import plain
from course_lib.course.homework.ids import canonical
from course_lib.course.homework.sheets import Sheet, as_number, read_sheet
from course_lib.errors import CourseError
from course_lib.words import listed

_STUDENT_IDS = ("sis user id", "id number", "student_id", "student id", "student number", "id")
_LOGINS = ("sis login id", "integration id", "username", "login", "email address", "email")
_NAMES = ("student", "full name", "name")
_FIRST_NAMES = ("first name", "firstname")
_LAST_NAMES = ("last name", "lastname", "surname")
_NOT_FOR_MARKS = (*_STUDENT_IDS, *_LOGINS, *_NAMES, *_FIRST_NAMES, *_LAST_NAMES, "identifier")
_POINTS_ROW = "Points Possible"
_NO_MARK = ("", "-")


@dataclass(frozen=True)
class Person:
    """`number` is the platform's own. `ids` is every canonical ID that they might type."""

    row: int
    name: str
    number: str
    student_id: str
    ids: frozenset[str]


class Roster:
    def __init__(self, path: Path, homework: str, out_of: float, title: str | None) -> None:
        self.path, self._out_of, self.notes = path, out_of, list[str]()
        self.sheet = sheet = read_sheet(path)
        self.platform = _platform(sheet)
        if not self.platform and sheet.column(*_STUDENT_IDS, *_LOGINS) is None:
            raise CourseError(
                f"{path} has no column of IDs. Give Canvas's gradebook export, Moodle's grading "
                "worksheet or grade export in English, or a list with student_id and name."
            )
        self._points_row = next((row for row in sheet.rows if _POINTS_ROW in row[0]), None)
        people = (self._person(place) for place in range(1, len(sheet.rows)))
        self.people = {person.row: person for person in people if person}
        if not self.people:
            raise CourseError(f"{path} lists no students.")
        self._column = self._find_column(homework, title)

    def enter(self, row: int, score: float) -> str:
        """Fill one cell. A different mark that is there already stays, and is returned."""
        cells = self.sheet.rows[row]
        written = self._maximum(cells)
        if written and not as_number(written):
            raise CourseError(f"{self.path} marks this out of {written!r}. It must be in points.")
        maximum = as_number(written) or self._out_of
        note = f"The roster marks this out of {maximum:g}, so the scores in it are scaled."
        if maximum != self._out_of and note not in self.notes:
            self.notes.append(note)
        mark, there = round(score * maximum / self._out_of, 2), cells[self._column].strip()
        if there not in _NO_MARK:
            return "" if as_number(there) == mark else there
        has_commas = "," in written or (self.sheet.separator == ";" and "." not in written)
        cells[self._column] = f"{mark:g}".replace(".", "," if has_commas else ".")
        return ""

    def _maximum(self, cells: list[str]) -> str:
        if self._points_row:
            return self._points_row[self._column].strip()
        return self.sheet.cell(cells, "maximum grade")

    def _person(self, place: int) -> Person | None:
        sheet, cells = self.sheet, self.sheet.rows[place]
        in_parts = f"{sheet.cell(cells, *_FIRST_NAMES)} {sheet.cell(cells, *_LAST_NAMES)}"
        name = plain(sheet.cell(cells, *_NAMES) or in_parts)
        ids = [id for title in (*_STUDENT_IDS, *_LOGINS) if (id := sheet.cell(cells, title))]
        if spoilt := [id for id in ids if re.fullmatch(r"\d[.,]\d+E\+\d+", id)]:
            raise CourseError(
                f"A spreadsheet has shortened an ID in {self.path} to {spoilt[0]}. "
                "Download the sheet again, and use it without saving it."
            )
        number = re.sub(r"\D", "", sheet.cell(cells, "identifier", "id"))
        is_canvas = self.platform == "Canvas"
        if not (ids or number or name) or (is_canvas and not ids):
            return None
        if is_canvas and name in ("Student, Test", "Test Student"):
            return None
        # Canvas's "ID" is its own number, which students do not know.
        student_id = sheet.cell(cells, *(_STUDENT_IDS[:-1] if is_canvas else _STUDENT_IDS))
        forms = {canonical(form) for id in ids for form in (id, id.partition("@")[0])}
        return Person(
            place, name or f"No. {number or ids[0]}", number, student_id, frozenset(forms)
        )

    def _find_column(self, homework: str, title: str | None) -> int:
        header = self.sheet.rows[0]
        if self.platform == MOODLE and (grade := self.sheet.column("grade")) is not None:
            return grade
        open_ones = [
            place
            for place, cell in enumerate(header)
            if cell.strip().casefold() not in _NOT_FOR_MARKS
            and not (self._points_row and "read only" in self._points_row[place])
            and not cell.endswith(("(Feedback)", "(Percentage)", "(Letter)"))
        ]
        exact = [place for place in open_ones if header[place].strip() == title]
        found = exact or [p for p in open_ones if _gist(header[p]) == _gist(title or homework)]
        if len(found) == 1:
            self.notes.append(f"The marks go in the roster's column {header[found[0]]!r}.")
            return found[0]
        if found or title:
            titles = listed((header[place] for place in found or open_ones), 40, repr)
            raise CourseError(
                f"{len(found) or 'No'} columns of {self.path} are called {title or homework!r}. "
                f"Choose with --column from: {titles}."
            )
        self.notes.append(
            f"The roster had no column called {homework}, so one is added. "
            "To fill another, name it with --column."
        )
        place = len(header)
        for cells in self.sheet.rows:
            new = f"{self._out_of:g}" if cells is self._points_row else ""
            cells.insert(place, homework if cells is header else new)
        return place


def _platform(sheet: Sheet) -> str:
    """The one whose file names carry the numbers in this sheet."""
    if sheet.column("identifier") is not None and sheet.column("grade") is not None:
        return MOODLE
    is_canvas = sheet.column("student", "lastname") == 0 and sheet.column("id") in (1, 2)
    return "Canvas" if is_canvas and sheet.column("section", "sis user id") else ""


def _gist(title: str) -> str:
    """The same for hw1, "Homework 01 (5123)" and "Assignment: HW 1 (Real)"."""
    bare = re.sub(r"^\s*assignment:|\((\d+|real)\)\s*$", "", title.casefold())
    words = re.findall(r"\d+|[^\W\d_]+", bare.replace("homework", "hw"))
    return " ".join(word.lstrip("0") for word in words)


def letters_of(name: str) -> set[str]:
    """The forms that a name takes as "Lee, Sam", "Sam Lee", sam_lee and leesam."""
    words = re.findall(
        r"[^\W_]+", re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name))
    )
    return {"".join(words[cut:] + words[:cut]).casefold() for cut in range(len(words))}
