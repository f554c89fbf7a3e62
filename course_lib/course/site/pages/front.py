"""The front page: the words in the course's front_page.md, and what each lesson asks."""

import copy
import posixpath
import re
from html import escape

from course_lib import paths
from course_lib.course.site.links import live_link
from course_lib.course.site.pages.lesson import LessonPage
from course_lib.course.site.pages.markup import from_markdown, parsed

WORDS = "src/front_page.md"
_SLOT = re.compile(r"<p>\{\{ (start|figure|lessons) ?(.*?) \}\}</p>")


def front_page(pages: list[LessonPage]) -> str:
    fillers = {"start": _start, "figure": _figure, "lessons": _lessons}
    words = from_markdown((paths.NOTEBOOKS / WORDS).read_text("utf-8"))
    return _SLOT.sub(lambda slot: fillers[slot[1]](pages, slot[2]), words)


def groups(pages: list[LessonPage]) -> dict[str, list[LessonPage]]:
    found: dict[str, list[LessonPage]] = {"Lessons": [], "Explorations": [], "At any time": []}
    for page in pages:
        if page.lesson.name.startswith("explore_"):
            found["Explorations"].append(page)
        elif page.lesson.name[0].isdigit() or not page.lesson.is_stock:
            found["Lessons"].append(page)
        else:
            found["At any time"].append(page)
    return {caption: members for caption, members in found.items() if members}


def _start(pages: list[LessonPage], label: str) -> str:
    button = f'<a class="button main-button" href="{live_link(pages[0].lesson)}">{label}</a>'
    return f'<p class="start">{button} <a href="{pages[0].path}">or read it first</a></p>'


def _figure(pages: list[LessonPage], key: str) -> str:
    """The first live figure of the lesson with this key."""
    for page in pages:
        if page.lesson.key == key and (found := page.body.select_one(".live-figure img")):
            picture = copy.copy(found)
            picture["src"] = posixpath.join(posixpath.dirname(page.path), str(found["src"]))
            return f'<p class="showpiece"><a href="{live_link(page.lesson)}">{picture}</a></p>'
    return ""


def _lessons(pages: list[LessonPage], _: str) -> str:
    return "".join(
        f'<h2>{caption}</h2><ul class="cards">{"".join(map(_card, members))}</ul>'
        for caption, members in groups(pages).items()
    )


def _card(page: LessonPage) -> str:
    link = f'<a href="{page.path}">{escape(page.title)}</a>'
    return f"<li>{link}<p>{_opening(page)}</p></li>"


def _opening(page: LessonPage) -> str:
    """The bold question that opens a lesson, with what leads to it. Or its first paragraph."""
    paragraphs = []
    for block in page.body.find_all(["p", "h2"], recursive=False):
        if block.name == "h2":
            break
        paragraphs.append(block.decode_contents())
    opening = parsed(" ".join(paragraphs))
    asked = next((bold for bold in opening.select("strong") if "?" in bold.get_text()), None)
    if asked:
        for later in list(asked.next_siblings):
            later.extract()
    else:
        opening = parsed("".join(paragraphs[:1]))
    for tag in opening.select("a, img"):
        tag.unwrap()
    return str(opening)
