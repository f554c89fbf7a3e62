"""One student's report: as lines for a terminal, and as a card for a notebook."""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import quote

from course_lib.course.report.next_step import next_item
from course_lib.course.report.outline import Item, Outline, read_outline
from course_lib.course.report.practised import practised
from course_lib.course.report.work import Student, read_own
from course_lib.jupyter import session
from course_lib.jupyter.cards import card, fold, inline_html

_COUNTS = {
    "exercise": "exercises correct",
    "question": "questions answered",
    "written": "answers written",
}
_ALL_DONE = "Every exercise is correct."
# Inline and translucent, like the other cards: it must suit both themes and untrusted notebooks.
_CELL = "padding: 3px 18px 3px 0; text-align: left; vertical-align: middle"
_PIP = "display: inline-block; width: 14px; height: 10px; margin-right: 2px; border-radius: 2px"
_DONE, _WRONG, _TO_DO = "rgb(38, 140, 200)", "rgb(230, 120, 30)", "rgba(128, 128, 128, 0.25)"


@dataclass(repr=False)
class Progress:
    """`folder` is where the lessons are, if links can lead to them."""

    student: Student
    outline: Outline
    folder: Path | None = None

    def __repr__(self) -> str:
        student, titles = self.student, self.outline.titles
        width = max((len(titles[lesson]) for lesson in self.outline.lessons), default=0)
        lines = [f"Progress in {student.name}", ""]
        for lesson, items in self.outline.lessons.items():
            counts = [(*student.score(items, kind), words) for kind, words in _COUNTS.items()]
            state = ", ".join(
                f"{done} of {total} {words}" for done, total, words in counts if total
            )
            state = state if student.has_begun(items) else "not started"
            lines.append(f"  {titles[lesson]:<{width}}  {state}")
        for heading, items in self._lists().items():
            lines += ["", f"{heading}:"]
            for item in items:
                advice = f' Revisit "{item.section}" in {item.lesson}.' * self._is_open(item)
                lines.append(f"  {item.id}: {self._story(item)}.{advice}")
        for heading, skills in practised(student.practice).items():
            lines += ["", f"{heading}:", *(f"  {skill}" for skill in skills)]
        ahead = next_item(student, self.outline)
        last = f'Next: {ahead.id}, under "{ahead.place}" in {ahead.lesson}.' if ahead else _ALL_DONE
        return "\n".join([*lines, "", last])

    def _repr_html_(self) -> str:
        done, total = self.student.score(self.outline.items, "exercise")
        html = f"<b>Your progress.</b> {done} of {total} exercises correct.<br>"
        ahead = next_item(self.student, self.outline)
        html += f"<b>Next:</b> {self._pointer(ahead.lesson, ahead.place)}" if ahead else _ALL_DONE
        html += self._table()
        for heading, items in self._lists().items():
            points = _list(map(self._point, items))
            if self._is_open(items[0]):
                html += f"<b>{heading}</b>{points}"
            else:
                html += fold(f"{heading} ({len(items)})", points)
        for heading, skills in practised(self.student.practice).items():
            html += f"<div><b>{heading}</b>{_list(map(escape, skills))}</div>"
        return card(html)

    def _lists(self) -> dict[str, list[Item]]:
        student, items = self.student, self.outline.items
        lists = {
            "Worth another try": student.still_wrong(items),
            "Mistakes you mended": student.mended(item for item in items if not item.retired),
            "No longer in the lessons": [i for i in items if i.retired and i in student.history],
        }
        return {heading: found for heading, found in lists.items() if found}

    def _is_open(self, item: Item) -> bool:
        return bool(self.student.still_wrong([item]))

    def _story(self, item: Item) -> str:
        standing = self.student.standing(item)
        if not self.student.has_done(item):
            return standing.mistake or "not right yet"
        if item.retired:
            return "correct" if item.kind == "exercise" else "answered"
        return "; ".join(filter(None, self.student.mistakes(item))) or "right on a later try"

    def _point(self, item: Item) -> str:
        advice = f" Revisit {self._pointer(item.lesson, item.section)}" * self._is_open(item)
        return f"<code>{escape(item.id)}</code> {escape(self._story(item))}.{advice}"

    def _pointer(self, lesson: str, section: str) -> str:
        return f"“{inline_html(section)}” in {self._link(lesson)}."

    def _link(self, lesson: str) -> str:
        title, name = escape(self.outline.titles[lesson]), f"{lesson}.ipynb"
        is_here = self.folder and (self.folder / name).exists()
        return f'<a href="{quote(name)}">{title}</a>' if is_here else title

    def _table(self) -> str:
        kinds = [kind for kind in _COUNTS if self.student.score(self.outline.items, kind)[1]]
        rows = [_row("th", ["Lesson", *(_COUNTS[kind].capitalize() for kind in kinds)])]
        for lesson, items in self.outline.lessons.items():
            rows.append(_row("td", [self._link(lesson), *(self._count(items, k) for k in kinds)]))
        style = "margin: 10px 0; font-size: inherit; table-layout: auto"
        return f'<table style="{style}">{"".join(rows)}</table>'

    def _count(self, items: list[Item], kind: str) -> str:
        done, total = self.student.score(items, kind)
        wrong = len(self.student.still_wrong(item for item in items if item.kind == kind))
        colours = [_DONE] * done + [_WRONG] * wrong + [_TO_DO] * (total - done - wrong)
        pips = "".join(f'<span style="{_PIP}; background-color: {c}"></span>' for c in colours)
        style = f"display: inline-block; min-width: 4.2em; opacity: {1 if done + wrong else 0.65}"
        words = f'<span style="{style}">{done} of {total}</span>'
        return words + pips * (kind == "exercise") if total else ""


def _list(points: Iterable[str]) -> str:
    inner = "".join(f"<li>{point}</li>" for point in points)
    return f'<ul style="margin: 2px 0 8px">{inner}</ul>'


def _row(tag: str, cells: list[str]) -> str:
    inner = "".join(f'<{tag} style="{_CELL}">{cell}</{tag}>' for cell in cells)
    return f'<tr style="background-color: transparent">{inner}</tr>'


def progress() -> Progress:
    """What you have done in each lesson, what is worth another try, and where to carry on."""
    outline, folder = read_outline(), session.folder()
    return Progress(read_own(folder, outline), outline, folder)
