"""A step's output. Everything enters as plain text and is escaped here, and only here."""

import io
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any, Self

from IPython.display import display
from matplotlib.figure import Figure

from course_lib.jupyter.cards import card
from course_lib.lessons.folders import lesson_teaching

# JupyterLab would otherwise typeset whatever lies between two dollar signs.
NO_MATHS = "tex2jax_ignore mathjax_ignore"
_CAUTION_COLOUR = "213, 94, 0"


def _style(cell: str) -> str:
    return f"text-align: left; white-space: {'pre' if len(cell) <= 24 else 'pre-wrap'}"


class Page:
    """`numbers` holds the results that it shows, unrounded."""

    def __init__(self, **numbers: Any) -> None:
        self.numbers = numbers
        self._html: list[str] = []
        self._text: list[str] = []
        self._picture: dict[str, Any] = {}

    def _add(self, html: str, text: str) -> Self:
        self._html.append(f'<div style="margin-bottom: 8px">{html}</div>')
        self._text.append(text)
        return self

    def say(self, words: str) -> Self:
        return self._add(escape(words), words)

    def bullets(self, items: Sequence[str]) -> Self:
        html = "".join(f"<li>{escape(item)}</li>" for item in items)
        return self._add(f"<ul>{html}</ul>", "\n".join(f"- {item}" for item in items))

    def verdict(self, heading: str, words: str, caution: bool = False, topic: str = "") -> Self:
        """It ends with a link to the lesson that teaches `topic`."""
        html, text = f"<b>{escape(heading)}.</b> {escape(words)}", f"{heading}. {words}"
        if lesson := lesson_teaching(topic):
            html += f' See <a href="{lesson.name}.ipynb">lesson {lesson.key}</a>.'
            text += f" See lesson {lesson.key}."
        return self._add(card(html, _CAUTION_COLOUR) if caution else card(html), text)

    def table(self, headings: Sequence[Any], rows: Iterable[Sequence[Any]]) -> Self:
        lines = [[str(cell) for cell in row] for row in (headings, *rows)]

        def html_row(cells: list[str], tag: str) -> str:
            inner = (f'<{tag} style="{_style(cell)}">{escape(cell)}</{tag}>' for cell in cells)
            return f"<tr>{''.join(inner)}</tr>"

        body = "".join(html_row(line, "td") for line in lines[1:])
        html = (
            '<div style="overflow-x: auto"><table style="margin-left: 0; table-layout: auto">'
            f"<thead>{html_row(lines[0], 'th')}</thead><tbody>{body}</tbody></table></div>"
        )
        return self._add(html, "\n".join(" | ".join(line) for line in lines))

    def code(self, source: str) -> Self:
        style = (
            "margin: 0; padding: 8px; border: 1px solid rgba(128, 128, 128, 0.5); "
            "white-space: pre; overflow-x: auto"
        )
        return self._add(f'<pre style="{style}">{escape(source)}</pre>', source)

    def picture(self, figure: Figure, alt: str) -> Self:
        """Shown above the words."""
        figure.savefig(png := io.BytesIO(), format="png", dpi=figure.dpi)
        self._picture = {
            "data": {"image/png": png.getvalue(), "text/plain": alt},
            "metadata": {"image/png": {"alt": alt, "width": round(100 * figure.get_figwidth())}},
        }
        return self

    def __repr__(self) -> str:
        return "\n".join(self._text)

    @property
    def html(self) -> str:
        style = "max-width: 900px; line-height: 1.5"
        return f'<div class="{NO_MATHS}" style="{style}">{"".join(self._html)}</div>'

    def _ipython_display_(self) -> None:
        if self._picture:
            display(self._picture["data"], metadata=self._picture["metadata"], raw=True)
        display({"text/html": self.html, "text/plain": repr(self)}, raw=True)
