"""The site to read."""

from html import escape
from pathlib import Path

from course_lib.course.site.links import live_link, slides_link
from course_lib.lessons.folders import LessonFolder


def write_pages(site: Path, lessons: list[LessonFolder], answers: bool) -> None:
    """Write `index.html`, and whatever it needs, into the folder that becomes the site."""
    rows = []
    for lesson in lessons:
        rows.append(f'<li><a href="{live_link(lesson)}">{escape(lesson.name)}</a>')
        if slides := slides_link(lesson):
            rows.append(f'(<a href="{slides}">slides</a>)')
    head = '<!doctype html><meta charset="utf-8"><title>Linear models</title><h1>Linear models</h1>'
    (site / "index.html").write_text("\n".join([head, "<ul>", *rows, "</ul>"]), "utf-8")
