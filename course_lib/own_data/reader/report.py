"""What the reader tells the student: progress, assumptions, and cells that it cannot read."""

import time
from collections.abc import Iterable

import pandas as pd

from course_lib.errors import CourseError

QUIET_SECONDS = 1.5
MOST_PRINTED_NOTES = 8


class Report:
    def __init__(self) -> None:
        self._subjects: dict[str, list[str]] = {}
        self._last_heard = time.monotonic()

    def progress(self, message: str) -> None:
        """Prints only if the student has waited a while since the last line."""
        if time.monotonic() - self._last_heard >= QUIET_SECONDS:
            print(f"{message}…", flush=True)
            self._last_heard = time.monotonic()

    def note(self, assumption: str, subject: str | None = None) -> None:
        """One assumption makes one line, however many columns or rows it applies to."""
        self._subjects.setdefault(assumption, []).extend([subject] if subject else [])

    @property
    def notes(self) -> list[str]:
        return [
            f"{assumption}: {listed(subjects, 6)}." if subjects else f"{assumption}."
            for assumption, subjects in self._subjects.items()
        ]

    def print_notes(self) -> None:
        notes = self.notes
        for note in notes[:MOST_PRINTED_NOTES]:
            print(note)
        if len(notes) > MOST_PRINTED_NOTES:
            print(f'{len(notes) - MOST_PRINTED_NOTES} more notes are in .attrs["notes"].')


def quoted(text: str) -> str:
    return repr(text if len(text) <= 50 else text[:49] + "…")


def listed(items: Iterable[object], most: int = 5) -> str:
    words = [str(item) for item in items]
    return ", ".join(words[:most]) + (f" and {len(words) - most:,} more" * (len(words) > most))


def stray_cells_error(strays: pd.Series, expected: str) -> CourseError:
    name = str(strays.name)
    distinct = strays.drop_duplicates()
    cells = listed((f"{quoted(cell)} in row {row}" for row, cell in distinct.items()), 3)
    return CourseError(
        f"Column {quoted(name)} holds {expected}, apart from {cells}. Correct the file, or pass "
        f"missing={distinct.iloc[:3].tolist()!r} if that means no value, "
        f"skip_rows=[{distinct.index[0]}] if the row is not data, "
        f"or text={[name]!r} if the column holds labels."
    )
