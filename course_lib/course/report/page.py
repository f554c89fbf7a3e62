"""The class report as one HTML page that needs no other file, no script and no network."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sized
from datetime import date
from html import escape
from pathlib import Path

from course_lib.course.report.students import Student
from course_lib.course.report.verdicts import Item, Note

CAVEAT = "This is self-reported practice, not an exam: students can see solutions and edit files."
OPENING = '<!doctype html>\n<html lang="en">\n<meta name="generator" content="lm-course report">\n'
SHOWN = 10

Lessons = dict[str, list[Item]]


def by_lesson(items: Iterable[Item]) -> Lessons:
    lessons = defaultdict(list)
    for item in items:
        lessons[item.lesson].append(item)
    return dict(lessons)


def title(lesson: str) -> str:
    return lesson.removeprefix("explore_").replace("_", " ").capitalize()


def count(things: Sized, noun: str) -> str:
    return f"{len(things)} {noun}{'s' * (len(things) != 1)}"


def page(students: list[Student], lessons: Lessons, strays: list[tuple[str, Note]]) -> str:
    items = [item for items in lessons.values() for item in items]
    return f"""{OPENING}<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Class report</title>
<style>{Path(__file__).with_suffix(".css").read_text("utf-8")}</style>
<h1>Class report</h1>
<p>{count(students, "student")}, {sum(bool(s.attempts) for s in students)} with saved answers.
Made on {date.today()}.</p>
<p class="caveat">{CAVEAT}</p>
<h2>Commonest mistakes</h2>
<p class="quiet">Exercises still wrong when last saved. Open a row for names and answers.</p>
{_mistakes(students, items, "exercise")}
<h2>Where intuition misled</h2>
<p class="quiet">First guesses, made before the explanation. A wrong guess is not a failure.</p>
{_mistakes(students, items, "question")}
<h2>Who has done what</h2>
<p class="quiet">Exercises correct in each lesson. A <b class="flag">!</b> marks one that is still
wrong; a dot, a lesson not started.</p>
{_grid(students, lessons)}
<h2>Lesson by lesson</h2>
<p class="quiet">Students <i class="key correct"></i> correct, <i class="key wrong"></i> wrong and
<i class="key"></i> yet to try.</p>
{"".join(_lesson(students, lesson, items) for lesson, items in lessons.items())}
<h2>Not counted</h2>
{_notes(students, strays)}
</html>
"""


def _table(headings: Iterable[str], rows: Iterable[Iterable[str]], style: str = "") -> str:
    """Cells are HTML: callers escape whatever came from a notebook or a file's name."""
    head = "".join(f'<th scope="col">{heading}</th>' for heading in headings)
    body = "\n".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
    return f'<table class="{style}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


def _details(summary: str, body: str) -> str:
    return f"<details><summary>{summary}</summary>{body}</details>"


def _bar(total: int, **shares: int) -> str:
    parts = (f'<i class="{name}" style="width:{n / total:.1%}"></i>' for name, n in shares.items())
    return f'<span class="bar">{"".join(parts)}</span>'


def _mistakes(students: list[Student], items: list[Item], kind: str) -> str:
    made = defaultdict(list)
    for item in items:
        for student in students:
            if item.kind == kind and (verdict := student.verdict(item)).status == "wrong":
                answer = verdict.answer if kind == "exercise" else ""
                made[item, verdict.mistake].append(
                    f"<li>{escape(student.name)} <code>{escape(answer)}</code></li>"
                )
    rows = []
    for (item, mistake), who in sorted(made.items(), key=lambda pair: -len(pair[1])):
        tried = sum(item.id in student.attempts for student in students)
        name = f"{escape(mistake or 'Other wrong answers')} <code>{escape(item.id)}</code>"
        rows.append(
            [
                _details(name, f"<ul>{''.join(who)}</ul>"),
                f"{_bar(len(students), wrong=len(who))} <b>{len(who)}</b> of {tried} who tried",
                f"{escape(item.section)}<small>{escape(title(item.lesson))}</small>",
            ]
        )
    if not rows:
        return "<p>None so far.</p>"
    headings = ["Mistake" if kind == "exercise" else "Guess", "Students", "Section to revisit"]
    rest = _details(f"{len(rows[SHOWN:])} more", _table(headings, rows[SHOWN:], "ranked"))
    return _table(headings, rows[:SHOWN], "ranked") + (rest if rows[SHOWN:] else "")


def _grid(students: list[Student], lessons: Lessons) -> str:
    course = [item for items in lessons.values() for item in items]
    headings = [f"<span>{escape(title(lesson))}</span>" for lesson in lessons]
    rows = (
        [escape(student.name), *(_score(student, items) for items in [*lessons.values(), course])]
        for student in students
    )
    return _table(["Student", *headings, "<span>Whole course</span>"], rows, "grid")


def _score(student: Student, items: list[Item]) -> str:
    if not any(item.id in student.attempts for item in items):
        return '<span class="score quiet" title="not started">·</span>'
    tally = student.tally(items, "exercise")
    shade = tally["correct"] / max(tally.total(), 1)
    flag = f'<b class="flag" title="{tally["wrong"]} still wrong">!</b>' if tally["wrong"] else ""
    text = f"{tally['correct']}/{tally.total()}"
    return f'<span class="score" style="--shade:{shade:.2f}">{text}{flag}</span>'


def _lesson(students: list[Student], lesson: str, items: list[Item]) -> str:
    rows = []
    for item in items:
        tally = Counter(student.verdict(item).status for student in students)
        rows.append(
            [
                f"<code>{escape(item.id)}</code> {escape(item.kind)}",
                escape(item.section),
                _bar(len(students), correct=tally["correct"], wrong=tally["wrong"]),
                *(str(tally[status]) for status in ("correct", "wrong", "unattempted")),
            ]
        )
    started = sum(any(item.id in student.attempts for item in items) for student in students)
    return _details(
        f'{escape(title(lesson))} <span class="quiet">started by {started}</span>',
        _table(["Item", "Section", "Class", "Correct", "Wrong", "Yet to try"], rows),
    )


def _notes(students: list[Student], strays: list[tuple[str, Note]]) -> str:
    files = defaultdict(list)
    for owner, notes in [*((student.name, student.notes) for student in students), ("", strays)]:
        for file, note in notes:
            files[owner, note].append(file)
    faults: list[list[str]] = []
    routine: list[list[str]] = []
    for (owner, note), names in files.items():
        rows = routine if note in (Note.UNTOUCHED, Note.BACKUP) else faults
        rows.append([escape(owner), escape(", ".join(names)), note.value])
    headings = ["Student", "Files", "Why"]
    return (_table(headings, faults) if faults else "<p>Every notebook could be read.</p>") + (
        _details("Lessons not started, and backups", _table(headings, routine)) if routine else ""
    )
