"""One lesson as a still page, with its pictures and working links."""

import base64
import io
import mimetypes
from html import escape
from pathlib import PurePosixPath
from urllib.parse import quote, unquote, urlsplit

import nbformat
from bs4 import Tag
from PIL import Image

from course_lib.course.handouts import named_files
from course_lib.course.site.links import LIVE, live_link, slides_link
from course_lib.course.site.pages.cells import still_cell
from course_lib.course.site.pages.markup import anchor, parsed
from course_lib.lessons.folders import LessonFolder
from course_lib.lessons.source import digest, read_source

_FOLDER = "lessons"


class LessonPage:
    """`files` is what it needs beside it, by path from the top of the site."""

    def __init__(self, lesson: LessonFolder, course: list[LessonFolder], answers: bool) -> None:
        self.lesson = lesson
        self.path = f"{_FOLDER}/{lesson.name}.html"
        self.files: dict[str, bytes] = {}
        self._pages = {each.notebook().name: f"{each.name}.html" for each in course}
        cells = nbformat.read(lesson.built(), as_version=4).cells
        sources = {cell.id: cell for cell in read_source(lesson.source)} if answers else {}
        live = f"../{live_link(lesson)}"
        self.body = parsed("\n".join(still_cell(c, live, sources.get(c.id)) for c in cells))
        prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
        self._named = named_files(lesson, unquote(prose).encode())
        for place in self.body.select("a[id]"):
            place["id"] = anchor(str(place["id"]))
        for link in self.body.select("a[href]"):
            self._mend_link(link)
        for picture in self.body.select("img[src]"):
            self._place_picture(picture)
        for table in self.body.select("table"):
            table.wrap(self.body.new_tag("div", attrs={"class": "scrolls"}))
        first = self.body.find("h1", recursive=False)
        self.title = first.extract().get_text() if first else lesson.name
        self.html = f"<h1>{escape(self.title)}</h1>{self._buttons(answers)}{self.body}"

    def _buttons(self, answers: bool) -> str:
        buttons = [
            f'<a class="button main-button" href="../{live_link(self.lesson)}">Open live</a>'
        ]
        others = {
            "Slides": slides_link(self.lesson),
            "Instructor edition": answers and live_link(self.lesson, "instructor"),
        }
        buttons += [f'<a class="button" href="../{to}">{n}</a>' for n, to in others.items() if to]
        buttons.append("<small>Nothing runs on this page. It is for reading.</small>")
        return f'<p class="buttons">{" ".join(buttons)}</p>'

    def _mend_link(self, link: Tag) -> None:
        target = urlsplit(str(link["href"]))
        name = PurePosixPath(unquote(target.path)).as_posix()
        if target.scheme or target.netloc or name.startswith(f"../{LIVE}/"):
            return
        if name in self._pages or not target.path:
            heading = target.fragment and f"#{anchor(unquote(target.fragment))}"
            link["href"] = self._pages.get(name, "") + heading
        elif address := self._own_file(name):
            link["href"] = address
        else:
            link.unwrap()  # What it names is not on the site.

    def _place_picture(self, picture: Tag) -> None:
        source = str(picture["src"])
        header, _, encoded = source.partition(";base64,")
        if encoded:
            content, kind = base64.b64decode(encoded), header.removeprefix("data:")
            name = digest(encoded) + (mimetypes.guess_extension(kind) or "")
            picture["src"] = self._keep(name, content)
            if kind == "image/png" and picture.has_attr("width"):
                # With its shape known, the page does not jump as pictures arrive.
                picture["style"] = "aspect-ratio: {} / {}; {}".format(
                    *Image.open(io.BytesIO(content)).size, picture.get("style", "")
                )
        elif address := self._own_file(PurePosixPath(unquote(source)).as_posix()):
            picture["src"] = address
        elif not source.startswith("data:"):  # Another host is asked only if the reader clicks.
            link = self.body.new_tag("a", href=source, string=f"Picture: {picture.get('alt', '')}")
            picture.replace_with(link)
            return
        if picture.get("alt") and not picture.find_parent("a"):  # A phone shrinks a wide plot.
            picture.wrap(self.body.new_tag("a", href=str(picture["src"])))

    def _own_file(self, name: str) -> str | None:
        content = self._named.get(f"src/{self.lesson.name}/{name}")
        return None if content is None else self._keep(name, content)

    def _keep(self, name: str, content: bytes) -> str:
        address = f"files/{self.lesson.name}/{name}"
        self.files[f"{_FOLDER}/{address}"] = content
        return quote(address)
