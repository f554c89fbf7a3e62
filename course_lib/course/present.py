"""`lm-course present`: lay a lesson's deck in the instructor's folder, and open it as slides."""

import json
import tempfile
from pathlib import Path

import nbformat

from course_lib import slides
from course_lib.course import folder
from course_lib.course.deck import fingerprint, make_deck
from course_lib.errors import CourseError
from course_lib.lessons.folders import find_lesson


def decks_folder() -> Path:
    """Speaker notes hold the answers, so decks sit with the instructor's copies."""
    return folder.own_folder() / "instructor" / "slides"


def present(lesson: str, launch: bool) -> None:
    deck = lay_deck(lesson, decks_folder())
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


def lay_deck(lesson: str, place: Path) -> Path:
    """Write the lesson's current deck, unless the one already there has been edited."""
    found = find_lesson(lesson)
    editions = (found.notebook("instructor"), found.notebook("student"))
    fresh = make_deck(*(nbformat.read(path, as_version=4) for path in editions))
    deck = place / editions[0].name
    if deck.exists():
        revision = folder.stamp(deck).get("revision")
        is_current = revision == fingerprint(fresh)
        if _stored_fingerprint(deck) != revision:
            wanted = "the original slides" if is_current else "the lesson's newer slides"
            print(f"This deck has your edits. To get {wanted}, rename {deck} and present again.")
            return deck
        if is_current:
            return deck
    place.mkdir(parents=True, exist_ok=True)
    nbformat.write(fresh, deck)
    return deck


def _stored_fingerprint(deck: Path) -> str:
    try:
        if folder.stamp(deck).get("edition") == "slides":
            return fingerprint(json.loads(deck.read_bytes()))
    except (LookupError, TypeError):
        pass
    raise CourseError(f"{deck} is damaged, or is not a deck. Rename it and present again.")
