"""How each kind of cell reads where nothing can run."""

import base64
import re
from html import escape

from nbformat import NotebookNode

from course_lib.checker import catalogue
from course_lib.course.site.pages.markup import cleaned, from_code, from_markdown, parsed
from course_lib.jupyter.cards import to_html
from course_lib.jupyter.saving import HAS_STILL
from course_lib.jupyter.verdicts import VERDICT_TYPE, shown_in
from course_lib.lessons.source import CHECK, Cell

_ONLY_SHOWS = re.compile(r"cl\.(quiz|figures\.\w+)\([^()]*\)")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def still_cell(cell: NotebookNode, live: str, answered: Cell | None = None) -> str:
    """`live` is the live page's address. Answers are shown only if the cell's source is given."""
    if cell.cell_type == "markdown":
        return from_markdown(cell.source)
    tags = cell.metadata.get("tags", ())
    if "exercise" in tags and (check := CHECK.search(cell.source)):
        return _exercise(cell.source, check, live) + (_solution(answered) if answered else "")
    code = "" if _ONLY_SHOWS.fullmatch(cell.source) else from_code(cell.source)
    if "nbval-ignore-output" in tags:
        return code + _pointer(live, "Run it live", "to see what it gives.")
    outputs = "".join(_output(output, cell, live) for output in cell.outputs)
    questions = [each["id"] for each in shown_in(cell) if each["kind"] == "question"]
    return code + outputs + "".join(map(_right_option, questions if answered else ()))


def _exercise(source: str, check: re.Match[str], live: str) -> str:
    if check[2] == "save":
        body = _pointer(live, "Write your answer live", "and compare it with a model answer.")
    else:
        blanks = source[: check.start()].strip()
        body = from_code(blanks) + _pointer(live, "Answer it live", "for hints and feedback.")
    return f'<div class="exercise">{body}</div>'


def _solution(cell: Cell) -> str:
    if cell.is_written:
        return _fold("A model answer", to_html(catalogue.writing(cell.check[1]).model_answer))
    return _fold("Worked solution", from_code(cell.solution))


def _right_option(id: str) -> str:
    right = (option for option in catalogue.question(id).options if option.right)
    return _fold("Answer", "".join(to_html(each.text) + to_html(each.why) for each in right))


def _output(output: NotebookNode, cell: NotebookNode, live: str) -> str:
    data = output.get("data", {"text/plain": output.get("text", "")})
    if VERDICT_TYPE in data and data[VERDICT_TYPE]["status"] == "unattempted":
        return ""
    if not output.get("metadata", {}).get(HAS_STILL):
        return _richest(data, output.get("metadata", {}))
    if "image/png" in data:
        caption = _pointer(live, "Try it live.", "This is a still of a figure that you can move.")
        return f'<div class="live-figure">{_richest(data, output.metadata)}{caption}</div>'
    if any(each["kind"] == "question" for each in shown_in(cell)):
        return _question(data["text/html"], live)
    return _pointer(live, "Open the live page", "to use this.")


def _question(still: str, live: str) -> str:
    card = parsed(cleaned(still)).select("div")[0]
    card.select("p")[-1].decompose()  # It offers to run the cell.
    parts = [
        *map(str, card.find_all(recursive=False)),
        _pointer(live, "Choose live", "to see why."),
    ]
    return '<div class="question">{}</div>'.format("\n".join(parts))


def _richest(data: NotebookNode, metadata: NotebookNode) -> str:
    for kind in ("image/png", "image/jpeg", "image/svg+xml"):
        if kind in data:
            return _picture(kind, data, metadata.get(kind, {}))
    if "text/html" in data:
        return f'<div class="output">{cleaned(data["text/html"])}</div>'
    if marked_up := data.get("text/markdown") or data.get("text/latex"):
        return f'<div class="output">{from_markdown(marked_up)}</div>'
    text = _TERMINAL_COLOUR.sub("", data.get("text/plain", "")).rstrip()
    return f'<pre class="printed">{escape(text)}</pre>' if text else ""


def _picture(kind: str, data: NotebookNode, about: NotebookNode) -> str:
    encoded = base64.b64encode(data[kind].encode()).decode() if "svg" in kind else data[kind]
    alt = escape(about.get("alt") or data.get("text/plain", ""))
    width = f' width="{int(about["width"])}"' if "width" in about else ""
    return f'<p><img class="course-plot" alt="{alt}"{width} src="data:{kind};base64,{encoded}"></p>'


def _pointer(live: str, action: str, rest: str) -> str:
    return f'<p class="pointer"><a href="{live}">{action}</a> {rest}</p>'


def _fold(summary: str, html: str) -> str:
    return f'<details class="answer"><summary>{summary}</summary>{html}</details>'
