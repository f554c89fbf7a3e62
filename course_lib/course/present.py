"""`lm-course present`: lay a lesson's deck in the instructor's folder, and open it as slides."""

import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from course_lib import slides
from course_lib.course import folder
from course_lib.course.deck import make_deck
from course_lib.course.output import write_whole
from course_lib.course.used_deck import carried_over, is_edited, with_blanks
from course_lib.errors import CourseError
from course_lib.lessons.folders import find_lesson


def decks_folder() -> Path:
    """Speaker notes hold the answers, so decks sit with the instructor's copies."""
    return folder.own_folder() / "instructor" / "slides"


def present(lesson: str, launch: bool, *, resume: bool = False, update: bool = False) -> None:
    deck = lay_deck(lesson, decks_folder(), resume=resume, update=update)
    print(f"The slides are in {deck.resolve()}")
    if launch:
        from course_lib.course.launch import launch as open_lab

        print("Opening them in your browser. To stop, press Ctrl+C twice.", flush=True)
        # A workspace of its own, or JupyterLab would reopen every earlier deck as well.
        with tempfile.TemporaryDirectory() as workspaces:
            open_lab(
                deck.parent,
                deck.name,
                f"--LabApp.extra_labextensions_path={Path(slides.__file__).parent}",
                f"--LabApp.workspaces_dir={workspaces}",
                "--LabApp.cache_files=False",  # The presenter's file names carry no version.
            )


def lay_deck(lesson: str, place: Path, *, resume: bool = False, update: bool = False) -> Path:
    """Write the lesson's deck, or make the one already there ready for another class."""
    found = find_lesson(lesson)
    editions = (found.built("instructor"), found.built("student"))
    folder.supply(found, place, "instructor")
    fresh = make_deck(*(nbformat.read(path, as_version=4) for path in editions))
    path = place / editions[0].name
    if not path.exists():
        place.mkdir(parents=True, exist_ok=True)
        _write(fresh, path)
        return path
    stored = _read(path)
    deck = stored if resume else with_blanks(stored, fresh)
    if deck != stored:
        print("The exercises are blank again. What was typed in them is in their speaker notes.")
    if deck.metadata.lm_course.get("revision") != fresh.metadata.lm_course.revision:
        if not is_edited(deck):
            deck = carried_over(deck, fresh)
        elif update:
            names = (path.with_stem(f"{path.stem}{folder.BACKUP_MARK}{n}") for n in count(1))
            _write(stored, backup := next(name for name in names if not name.exists()))
            deck = carried_over(deck, fresh)
            print(f"Your edits are on the newer slides. The deck as it was is {backup}")
        else:
            print(
                "This deck has your edits, and the lesson has newer slides. To have both: "
                f"{folder.command()} present {lesson} --update"
            )
    if deck != stored:
        _write(deck, path)
    return path


def _read(path: Path) -> NotebookNode:
    if folder.stamp(path).get("edition") == "slides":
        with suppress(ValueError, AttributeError, TypeError, nbformat.ValidationError):
            deck = nbformat.read(path, as_version=4)
            if all({"id", "cell_type", "source"} <= cell.keys() for cell in deck.cells):
                return deck
    raise CourseError(f"{path} is damaged, or is not a deck. Rename it and present again.")


def _write(deck: NotebookNode, path: Path) -> None:
    write_whole({path: f"{nbformat.writes(deck)}\n".encode()})
