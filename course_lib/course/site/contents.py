"""The files that the live edition's file browser starts with."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import nbformat

from course_lib.course.deck import fingerprint, make_deck, tags_of
from course_lib.course.handouts import Handout, named_files
from course_lib.course.output import write_whole
from course_lib.course.site.links import deck_path, has_slides, notebook_path
from course_lib.errors import CourseError
from course_lib.jupyter.verdicts import stamp
from course_lib.lessons.folders import LessonFolder


def write_contents(folder: Path, lessons: list[LessonFolder], answers: bool) -> dict[str, str]:
    """Returns the revision of each notebook, by its path."""
    revisions = {}
    for lesson in lessons:
        for path, notebook in _notebooks(lesson, answers):
            write_whole({folder / path: notebook})
            revisions[path] = stamp(folder / path)["revision"]
            for name, content in _data(lesson, notebook).items():
                target = folder / PurePosixPath(path).parent / name
                if target.exists() and target.read_bytes() != content:
                    raise CourseError(
                        f"{lesson.name} and an earlier lesson each have a file called {name}, "
                        "and they differ. Rename one."
                    )
                write_whole({target: content})
    return revisions


def _notebooks(lesson: LessonFolder, answers: bool) -> Iterator[tuple[str, bytes]]:
    yield notebook_path(lesson), lesson.built("student").read_bytes()
    if answers:
        yield notebook_path(lesson, "instructor"), lesson.built("instructor").read_bytes()
    if has_slides(lesson):
        yield deck_path(lesson), nbformat.writes(_deck(lesson, with_notes=answers)).encode()


def _data(lesson: LessonFolder, notebook: bytes) -> dict[str, bytes]:
    """What an instructor's lesson reads from beside it: only the files that it names."""
    if lesson.is_stock:
        return {}
    cells = nbformat.reads(notebook.decode(), as_version=4).cells
    named = named_files(lesson, "\n".join(cell.source for cell in cells).encode())
    return Handout(lesson.name, Handout.of(lesson).files | named).data


def _deck(lesson: LessonFolder, with_notes: bool) -> nbformat.NotebookNode:
    editions = (lesson.built("instructor"), lesson.built("student"))
    deck = make_deck(*(nbformat.read(path, as_version=4) for path in editions))
    if not with_notes:
        deck.cells = [cell for cell in deck.cells if not _is_note(cell)]
        deck.metadata.lm_course.revision = fingerprint(deck.cells)
    return deck


def _is_note(cell: nbformat.NotebookNode) -> bool:
    """A note or solution for an exercise that is on no slide has only the tag."""
    return cell.metadata.slideshow.slide_type == "notes" or "notes" in tags_of(cell)
