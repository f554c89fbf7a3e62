"""The files that the live edition's file browser starts with."""

import shutil
from pathlib import Path

import nbformat

from course_lib.course.deck import fingerprint, make_deck
from course_lib.course.handouts import Handout
from course_lib.course.site.links import deck_path, has_slides, notebook_path
from course_lib.jupyter.verdicts import stamp
from course_lib.lessons.folders import Edition, LessonFolder


def write_contents(folder: Path, lessons: list[LessonFolder], answers: bool) -> dict[str, str]:
    """Returns the revision of each notebook, by its path."""
    editions: list[Edition] = ["student", "instructor"] if answers else ["student"]
    for lesson in lessons:
        for edition in editions:
            shutil.copyfile(
                lesson.notebook(edition), _place(folder, notebook_path(lesson, edition))
            )
        if has_slides(lesson):
            nbformat.write(_deck(lesson, answers), _place(folder, deck_path(lesson)))
        if not lesson.is_stock:
            places = [notebook_path(lesson, edition) for edition in editions]
            _lay_data(lesson, folder, places + [deck_path(lesson)] * has_slides(lesson))
    notebooks = sorted(folder.rglob("*.ipynb"))
    return {path.relative_to(folder).as_posix(): stamp(path)["revision"] for path in notebooks}


def _lay_data(lesson: LessonFolder, folder: Path, notebooks: list[str]) -> None:
    """Beside each notebook, where an instructor's `pd.read_csv("name.csv")` looks."""
    for name, content in Handout.of(lesson).data.items():
        for notebook in notebooks:
            _place((folder / notebook).parent, name).write_bytes(content)


def _place(folder: Path, path: str) -> Path:
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    return folder / path


def _deck(lesson: LessonFolder, with_notes: bool) -> nbformat.NotebookNode:
    editions = (lesson.notebook("instructor"), lesson.notebook("student"))
    deck = make_deck(*(nbformat.read(path, as_version=4) for path in editions))
    if not with_notes:
        deck.cells = [cell for cell in deck.cells if cell.metadata.slideshow.slide_type != "notes"]
        deck.metadata.lm_course.revision = fingerprint(deck.cells)
    return deck
