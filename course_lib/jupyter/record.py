"""The record of work: every attempt and first guess, in a file that is only ever added to."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from course_lib.jupyter.verdicts import Entry, attempts, identity, read_notebook, saved_in, stamp

RECORD_NAME = "my-record.jsonl"


def parse(content: bytes) -> Iterator[Any]:
    """Every whole line. A kill in mid-write leaves part of one, which is passed over."""
    for line in content.splitlines():
        with suppress(ValueError, RecursionError):
            yield json.loads(line)


class Record:
    def __init__(self, folder: Path, name: str = RECORD_NAME) -> None:
        self.path = folder / name

    def read(self) -> list[Entry]:
        """The attempts, oldest first."""
        try:
            return attempts(parse(self.path.read_bytes()))
        except OSError:
            return []

    def add(self, entries: Iterable[Entry], when: datetime | None = None) -> None:
        time = (when or datetime.now(UTC)).isoformat(timespec="seconds")
        # The break before each line ends any torn one, and a single append keeps two kernels apart.
        if text := "".join(f"\n{json.dumps({'time': time} | entry)}" for entry in entries):
            with self.path.open("ab", buffering=0) as file:
                file.write(f"{text}\n".encode())
                os.fsync(file.fileno())

    def adopt(self, notebook: Path) -> None:
        """Take in what was saved in a notebook but not here, as on another machine."""
        try:
            saved = attempts(saved_in(read_notebook(notebook)))
        except (TypeError, AttributeError):
            return
        if saved and stamp(notebook).get("edition") == "student":
            known = set(map(identity, self.read()))
            new = {identity(entry): entry for entry in saved if identity(entry) not in known}
            self.add(new.values(), datetime.fromtimestamp(notebook.stat().st_mtime, UTC))

    def adopt_lessons(self) -> None:
        """Not renamed copies, which may be a classmate's."""
        for notebook in sorted(self.path.parent.glob("*.ipynb")):
            if stamp(notebook).get("lesson") == notebook.stem:
                self.adopt(notebook)
