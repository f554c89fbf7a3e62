"""Where things are in a built site, relative to its top."""

from urllib.parse import quote

from course_lib.lessons.folders import Edition, LessonFolder
from course_lib.lessons.source import read_source

LIVE = "live"
SLIDES = "slides"


def notebook_path(lesson: LessonFolder, edition: Edition = "student") -> str:
    """Where the live edition's file browser shows the lesson."""
    name = lesson.notebook(edition).name
    return name if edition == "student" else f"{edition}/{name}"


def deck_path(lesson: LessonFolder) -> str:
    return f"{SLIDES}/{lesson.notebook().name}"


def live_link(lesson: LessonFolder, edition: Edition = "student") -> str:
    """Opens the lesson live. Only a site built with answers has the instructor edition."""
    return _opening(notebook_path(lesson, edition))


def slides_link(lesson: LessonFolder) -> str | None:
    """Opens the lesson's slides, if it has any."""
    return _opening(deck_path(lesson)) if has_slides(lesson) else None


def has_slides(lesson: LessonFolder) -> bool:
    return any(cell.slide for cell in read_source(lesson.source))


def _opening(path: str) -> str:
    return f"{LIVE}/lab/index.html?path={quote(path)}"
