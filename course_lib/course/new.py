"""`lm-course new`: a small working lesson, for an instructor to make their own."""

import os
from pathlib import Path

from course_lib import paths
from course_lib.errors import CourseError
from course_lib.lessons.folders import check_name, lesson_key, lessons
from course_lib.lessons.shelves import own_shelf

_KEY = "NN"  # What the template writes for the lesson's key.


def new_lesson(name: str) -> Path:
    folder = own_shelf() / "src" / name
    check_name(name, [each for each in lessons() if not each.is_received and each.path != folder])
    if os.path.lexists(folder):
        raise CourseError(f"{folder} exists already, and is untouched. Choose another name.")
    key = lesson_key(name)
    folder.mkdir(parents=True)
    for file in (paths.NOTEBOOKS / "src/_template").glob("*.*"):
        text = file.read_text("utf-8").replace(_KEY, key)
        (folder / file.name.replace(_KEY, key)).write_text(text, encoding="utf-8")
    return folder
