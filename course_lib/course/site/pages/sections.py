"""A Sphinx extension that takes a page as ready-made HTML, and tells Sphinx of its headings."""

from html import escape
from pathlib import Path
from typing import Any

from bs4 import Tag
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from course_lib.course.site.pages.markup import anchor, parsed

_LEVELS = {f"h{level}": level for level in range(1, 7)}


class ReadyMade(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        html = Path(self.env.relfn2path(self.arguments[0])[1]).read_text("utf-8")
        top = nodes.section()
        open_sections = [(0, top)]
        for part in parsed(html).children:
            if isinstance(part, Tag) and part.name in _LEVELS:
                level = max(_LEVELS[part.name], 2 if top.children else 1)  # One title to a page.
                while open_sections[-1][0] >= level:
                    open_sections.pop()
                section = self._section(part)
                open_sections[-1][1].append(section)
                open_sections.append((level, section))
            else:
                text = part.decode() if isinstance(part, Tag) else escape(str(part))
                open_sections[-1][1].append(nodes.raw("", text, format="html"))
        return top.children

    def _section(self, heading: Tag) -> nodes.section:
        name = anchor(heading.get_text())
        while name in self.state.document.ids:
            name += "-again"
        title = nodes.title("", "", *map(_words, heading.children))
        section = nodes.section("", title, ids=[name])
        self.state.document.ids[name] = section
        return section


def _words(part: Any) -> nodes.Node:
    if isinstance(part, Tag) and "math" in part.get_attribute_list("class"):
        return nodes.inline("", part.get_text(), classes=["math", "nohighlight"])
    return nodes.Text(part.get_text())


def setup(app: Sphinx) -> None:
    app.add_directive("ready-made", ReadyMade)
