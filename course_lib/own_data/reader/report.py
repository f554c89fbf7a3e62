"""What the reader tells the student: progress and assumptions."""

import time

from course_lib.words import listed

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
