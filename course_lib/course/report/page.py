"""The class report as one HTML page that needs no other file, no script and no network."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sized
from datetime import date
from html import escape
from pathlib import Path

from course_lib.course.report.outline import Item, Outline
from course_lib.course.report.saved import ROUTINE
from course_lib.course.report.work import LeftOut, Student
from course_lib.jupyter.cards import inline_html, to_html

CAVEAT = "This is self-reported practice, not an exam: students can see solutions and edit files."
OPENING = '<!doctype html>\n<html lang="en">\n<meta name="generator" content="lm-course report">\n'
SHOWN = 10


def count(things: Sized, noun: str) -> str:
    return f"{len(things)} {noun}{'s' * (len(things) != 1)}"


def page(students: list[Student], outline: Outline, strays: LeftOut) -> str:
    return f"""{OPENING}<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Class report</title>
<style>{Path(__file__).with_suffix(".css").read_text("utf-8")}</style>
<h1>Class report</h1>
<p>{count(students, "student")}, {sum(bool(s.history) for s in students)} with saved answers.
Made on {date.today()}.</p>
<p class="caveat">{CAVEAT}</p>
<h2>Commonest mistakes</h2>
<p class="quiet">Students who made each one, and have the exercise <i class="key wrong"></i> still
wrong or have <i class="key correct"></i> mended it. Open a row for names and answers.</p>
{_mistakes(students, outline, "exercise")}
<h2>Where intuition misled</h2>
<p class="quiet">First guesses, made before the explanation. A wrong guess is not a failure.</p>
{_mistakes(students, outline, "question")}
{_writings(students, outline)}
<h2>Who has done what</h2>
<p class="quiet">Exercises correct in each lesson. A <b class="flag">!</b> marks one that is still
wrong; a dot, a lesson not started.</p>
<div class="wide">{_grid(students, outline)}</div>
<h2>Lesson by lesson</h2>
<p class="quiet">Students <i class="key correct"></i> correct, <i class="key wrong"></i> wrong and
<i class="key"></i> yet to try.</p>
{"".join(_lesson(students, outline.titles[name], items) for name, items in outline.lessons.items())}
<h2>Not counted</h2>
{_left_out(students, strays)}
</html>
"""


def table(headings: Iterable[str], rows: Iterable[Iterable[str]], style: str = "") -> str:
    """Cells are HTML: callers escape whatever came from a notebook or a file's name."""
    head = "".join(f'<th scope="col">{heading}</th>' for heading in headings)
    body = "\n".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
    return f'<table class="{style}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


def _details(summary: str, body: str) -> str:
    return f"<details><summary>{summary}</summary>{body}</details>"


def bar(total: int, **shares: int) -> str:
    parts = (f'<i class="{name}" style="width:{n / total:.1%}"></i>' for name, n in shares.items())
    return f'<span class="bar">{"".join(parts)}</span>'


def _section(item: Item) -> str:
    return "Retired" if item.retired else inline_html(item.section)


def _mistakes(students: list[Student], outline: Outline, kind: str) -> str:
    made = defaultdict(list)
    for item in (item for item in outline.items if item.kind == kind):
        for student in students:
            for mistake in student.mistakes(item):
                made[item, mistake].append(student)
    rows = [
        [
            _who_made(item, mistake, who),
            _how_many(item, who, students),
            f"{_section(item)}<small>{escape(outline.titles[item.lesson])}</small>",
        ]
        for (item, mistake), who in sorted(made.items(), key=lambda pair: -len(pair[1]))
    ]
    if not rows:
        return "<p>None so far.</p>"
    headings = ["Mistake" if kind == "exercise" else "Guess", "Students", "Section to revisit"]
    rest = _details(f"{len(rows[SHOWN:])} more", table(headings, rows[SHOWN:], "ranked"))
    return table(headings, rows[:SHOWN], "ranked") + (rest if rows[SHOWN:] else "")


def _who_made(item: Item, mistake: str, who: list[Student]) -> str:
    points = []
    for student in sorted(who, key=lambda student: student.has_done(item)):
        point = escape(student.name)
        if item.kind == "exercise":
            point += f" <code>{escape(student.mistakes(item)[mistake].answer)}</code>"
            point += ' <span class="quiet">mended</span>' * student.has_done(item)
        points.append(f"<li>{point}</li>")
    name = f"{escape(mistake or 'Other wrong answers')} <code>{escape(item.id)}</code>"
    return _details(name, f"<ul>{''.join(points)}</ul>")


def _how_many(item: Item, who: list[Student], students: list[Student]) -> str:
    tried = sum(item in student.history for student in students)
    mended = sum(bool(student.mended([item])) for student in who)
    drawn = bar(len(students), wrong=len(who) - mended, correct=mended)
    since = f"<small>{mended} mended, {len(who) - mended} still wrong</small>" if mended else ""
    return f"{drawn} <b>{len(who)}</b> of {tried} who tried{since}"


def _writings(students: list[Student], outline: Outline) -> str:
    questions = []
    for item in outline.items:
        if not (writing := item.writing):
            continue
        answers = [
            f"<dt>{escape(student.name)}</dt><dd>{escape(student.standing(item).answer)}</dd>"
            for student in students
            if item in student.history
        ]
        points = "".join(f"<li>{inline_html(point)}</li>" for point in writing.points)
        model = f"<b>Model answer</b>{to_html(writing.model_answer)}<ul>{points}</ul>"
        summary = f"{_section(item)} <code>{escape(item.id)}</code>"
        summary += f' <span class="quiet">answered by {len(answers)} of {len(students)}</span>'
        beside = f'<div class="beside"><dl>{"".join(answers)}</dl><aside>{model}</aside></div>'
        if answers:
            questions.append(_details(summary, to_html(writing.prompt) + beside))
    note = '<p class="quiet">The latest from each student. No program has marked them.</p>'
    return f"<h2>Written answers</h2>{note}{''.join(questions)}" if questions else ""


def _grid(students: list[Student], outline: Outline) -> str:
    headings = [f"<span>{escape(outline.titles[lesson])}</span>" for lesson in outline.lessons]
    rows = (
        [
            escape(student.name) + ' <span class="quiet">late</span>' * student.late,
            *(_score(student, items) for items in [*outline.lessons.values(), outline.items]),
        ]
        for student in students
    )
    return table(["Student", *headings, "<span>Whole course</span>"], rows, "grid")


def _score(student: Student, items: list[Item]) -> str:
    if not student.has_begun(items):
        return '<span class="score quiet" title="not started">·</span>'
    done, total = student.score(items, "exercise")
    wrong = len(student.still_wrong(items))
    flag = f'<b class="flag" title="{wrong} still wrong">!</b>' if wrong else ""
    shade = done / max(total, 1)
    return f'<span class="score" style="--shade:{shade:.2f}">{done}/{total}{flag}</span>'


def _lesson(students: list[Student], title: str, items: list[Item]) -> str:
    rows = []
    for item in (item for item in items if item.kind != "written"):
        tally = Counter(student.standing(item).status for student in students)
        mended = sum(bool(student.mended([item])) for student in students)
        if tally["correct"] or tally["wrong"] or not item.retired:
            rows.append(
                [
                    f"<code>{escape(item.id)}</code> {escape(item.kind)}",
                    _section(item),
                    bar(len(students), correct=tally["correct"], wrong=tally["wrong"]),
                    f"{tally['correct']}"
                    + f"<small>{mended} after a mistake</small>" * bool(mended),
                    str(tally["wrong"]),
                    "" if item.retired else str(tally["unattempted"]),
                ]
            )
    started = sum(student.has_begun(items) for student in students)
    return _details(
        f'{escape(title)} <span class="quiet">started by {started}</span>',
        table(["Item", "Section", "Class", "Correct", "Wrong", "Yet to try"], rows),
    )


def _left_out(students: list[Student], strays: LeftOut) -> str:
    files = defaultdict(list)
    for owner, pairs in [*((student.name, student.left_out) for student in students), ("", strays)]:
        for file, why in pairs:
            files[owner, why].append(file)
    faults: list[list[str]] = []
    routine: list[list[str]] = []
    for (owner, why), names in files.items():
        rows = routine if why in ROUTINE else faults
        rows.append([escape(owner), escape(", ".join(names)), escape(why)])
    headings = ["Student", "Files", "Why"]
    return (table(headings, faults, "files") if faults else "<p>Every file could be read.</p>") + (
        _details("Notebooks with no answers", table(headings, routine, "files")) if routine else ""
    )
