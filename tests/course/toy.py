"""A tiny stand-in for the built editions."""

import json

from course_lib import paths

LESSONS = ("00_start_here", "01_least_squares", "04_intervals", "explore_brain_age")


def verdict(id, status="unattempted", mistake=None, answer="", kind="exercise", version=1):
    record = {"version": version, "id": id, "kind": kind, "status": status}
    data = {
        "application/vnd.lm-course.verdict+json": record | {"mistake": mistake, "answer": answer}
    }
    output = {"output_type": "display_data", "metadata": {}, "data": data}
    cell = {"cell_type": "code", "source": "", "metadata": {}, "execution_count": 1}
    return cell | {"outputs": [output]}


def heading(text):
    return {
        "cell_type": "markdown",
        "metadata": {},
        "source": ["Words.\n", f"## {text}\n", "More."],
    }


def write(path, *cells, edition="student", revision="first"):
    stamp = {"lesson": path.stem, "edition": edition, "revision": revision}
    metadata = {"lm_course": stamp} if edition else {}
    path.parent.mkdir(parents=True, exist_ok=True)
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
    path.write_text(json.dumps(notebook))
    return path


def install(place, monkeypatch):
    """Make these the course's lessons, and move to an empty folder."""
    shipped = place / "shipped"
    for lesson in LESSONS:
        key = lesson.removeprefix("explore_") if "explore" in lesson else lesson[:2]
        cells = [
            heading("Lines"),
            verdict(f"{key}.guess", kind="question"),
            verdict(f"{key}.slope"),
        ]
        write(shipped / f"{lesson}.ipynb", *cells, heading("Errors"), verdict(f"{key}.residuals"))
        write(shipped / f"instructor/{lesson}.ipynb", edition="instructor")
        (shipped / "src" / lesson).mkdir(parents=True)
        (shipped / "src" / lesson / "lesson.py").touch()
    monkeypatch.setattr(paths, "NOTEBOOKS", shipped)
    monkeypatch.delenv("COURSE_FOLDER", raising=False)
    monkeypatch.delenv("COURSE_COMMAND", raising=False)
    (place / "work").mkdir()
    monkeypatch.chdir(place / "work")
    return shipped
