"""The instructor's page and each student's. Neither needs another file, a script or a network."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from html import escape
from importlib.resources import files
from statistics import median
from urllib.parse import quote

from course_lib.course.homework.answers import in_words
from course_lib.course.homework.entered import ACCEPT
from course_lib.course.homework.key import Key
from course_lib.course.homework.scores import Status, points, score, shown, so_far, status
from course_lib.course.homework.scripts import Mark, Script
from course_lib.course.report.page import bar, table
from course_lib.jupyter.cards import inline_html, to_html

_STYLE = """
.narrow { max-width: 48rem; } .typed { white-space: pre-wrap; overflow-wrap: anywhere; }
pre { padding: .6rem .9rem; overflow-x: auto; background: #8881; } pre code { color: inherit; }
.verdict { margin: .8rem 0; padding: .5rem .9rem; border-left: 3px solid var(--correct); background: #0072b214; }
.verdict.missed { border-color: var(--wrong); background: #c8520014; }
a { color: var(--correct); } h3 { margin: 1.5rem 0 .3rem; } td:first-child { min-width: 10rem; }
"""  # noqa: E501


@cache
def _style() -> str:
    return files("course_lib.course.report").joinpath("page.css").read_text("utf-8") + _STYLE


def _page(title: str, body: str, style: str = "") -> bytes:
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{escape(title)}</title>
<style>{_style()}</style>
<body class="{style}"><h1>{escape(title)}</h1>
{body}
</html>
""".encode(errors="replace")


def _typed(text: object) -> str:
    return f'<div class="typed">{escape(str(text))}</div>'


def feedback_page(script: Script, key: Key) -> bytes:
    """It names no flag and no classmate."""
    final = score(script, key)
    total = "Your mark is not final yet." if final is None else f"{shown(final)} of {key.out_of:g}"
    body = [f"<p>{escape(script.name)}, ID {escape(script.typed)}</p><h2>{total}</h2>"]
    if final is not None and final != so_far(script, key):
        body.append("<p>Your instructor set this total. The points below are before that.</p>")
    if script.decision:
        body.append(_typed(script.decision.comment))
    for number, mark in script.marks.items():
        kind = key.assignment.kind(number)
        earned = f"{shown(points(script, number, key))} of {key.worth(number):g}"
        body.append(f"<h2>Problem {number}: {earned}</h2>{to_html(mark.prompt)}{_verdict(mark)}")
        if mark.share < 1:
            again = f'For another like it, run <code>cl.practice("{escape(kind.id)}")</code>.'
            body.append(f"<pre><code>data = data_{number}\n{escape(mark.worked)}</code></pre>")
            body.append(to_html(mark.why))
            body.append(f'<p class="quiet">{again}</p>')
    for number in key.assignment.questions:
        got, answer = points(script, number, key), script.answers.get(number)
        earned = "not marked yet" if got is None else f"{shown(got)} of {key.worth(number):g}"
        body.append(f"<h2>Question {number}: {earned}</h2>{to_html(key.question(number))}")
        body.append(
            f'<div class="verdict">{_typed(answer.value if answer else "No answer.")}</div>'
        )
        if (entered := script.written.get(number)) and entered.comment:
            body.append(f"<b>Your instructor says:</b>{_typed(entered.comment)}")
    return _page(f"Feedback on {key.assignment.name}", "\n".join(body), "narrow")


def _verdict(mark: Mark) -> str:
    given, right = (f"<b>{escape(in_words(value))}</b>" for value in (mark.given, mark.right))
    if mark.share == 1:
        return f'<div class="verdict">Correct: {given}. {inline_html(mark.why)}</div>'
    said = f"You answered {given}. " * (mark.given is not None) + f"The answer is {right}."
    is_named = mark.mistake and not mark.mistake.startswith("chose ")
    name = f"<b>Mistake: {escape(mark.mistake)}.</b> " if is_named else ""
    return f'<div class="verdict missed">{said}<br>{name}{inline_html(mark.message)}</div>'


def class_page(
    scripts: list[Script], key: Key, links: dict[Script, str], sheet: str, notes: list[str]
) -> bytes:
    """`links` leads to each feedback page, and `sheet` names the file for entering marks."""

    def who(script: Script) -> str:
        name = escape(script.name)
        name = f'<a href="{quote(links[script])}">{name}</a>' if script in links else name
        return f"{name}<small>{escape(script.typed)}</small>"

    def flags(script: Script) -> str:
        said = "<br>".join(escape(str(flag)) for flag in script.flags)
        return f"{said}<small>{escape(script.file)}</small>" if said else ""

    by_status = {each: [s for s in scripts if status(s, key) == each] for each in Status}
    finals = [final for script in scripts if (final := score(script, key)) is not None]
    middle = f" The median is {shown(median(finals))} of {key.out_of:g}." if finals else ""
    body = [f"<p>{tally(scripts, key)}{middle}</p>"]
    body += [f'<p class="caveat">{escape(note)}</p>' for note in notes]
    how = f"the <code>mark</code> column of <code>{escape(sheet)}</code>, and grade again"
    if held := by_status[Status.HELD]:
        rows = ([who(s), flags(s), shown(so_far(s, key))] for s in held)
        body += [
            "<h2>Held for you to decide</h2>",
            f'<p class="quiet">A flag is a reason to ask, not proof. Enter <code>{ACCEPT}</code> '
            f"or a total in {how}.</p>",
            table(["Student", "Why", "If accepted"], rows),
        ]
    if missing := by_status[Status.MISSING]:
        body.append(
            f"<h2>Nothing handed in</h2><p>{'; '.join(escape(s.name) for s in missing)}</p>"
        )
    marked = [script for script in scripts if script.marks]
    problems = (_problem_row(marked, number, key) for number in key.assignment.problems if marked)
    body.append('<h2>Problem by problem</h2><p class="quiet">Students <i class="key correct"></i> ')
    body.append('right, <i class="key wrong"></i> wrong and <i class="key"></i> blank.</p>')
    body.append(table(["Problem", "Right", "Commonest mistakes"], problems, "ranked"))
    for number in key.assignment.questions:
        rows = (
            [who(s), _typed(s.answers[number].value), shown(points(s, number, key)) or "to mark"]
            for s in scripts
            if number in s.answers
        )
        body += [
            f"<h2>Question {number}, in words</h2>{to_html(key.question(number))}",
            f'<p class="quiet">Enter marks in {how}.</p>',
            table(["Student", "Answer", f"Of&nbsp;{key.worth(number):g}"], rows),
        ]
    rows = ([who(s), shown(score(s, key)), status(s, key), flags(s)] for s in scripts)
    body.append(f"<h2>Everyone</h2>{table(['Student', 'Score', 'Status', 'Flags'], rows)}")
    return _page(f"Marks for {key.assignment.name}", "\n".join(body))


def tally(scripts: list[Script], key: Key) -> str:
    counts = Counter(status(script, key) for script in scripts)
    words = {Status.TO_MARK: f"with {Status.TO_MARK}", Status.MISSING: f"with {Status.MISSING}"}
    each = ", ".join(f"{counts[s]} {words.get(s, s)}" for s in Status if counts[s])
    return f"{len(scripts)} student{'s' * (len(scripts) != 1)}: {each}."


def _problem_row(scripts: list[Script], number: int, key: Key) -> Iterable[str]:
    marks, kind = [script.marks[number] for script in scripts], key.assignment.kind(number)
    right = sum(mark.share == 1 for mark in marks)
    wrong = [mark for mark in marks if mark.share < 1 and mark.given is not None]
    # The options differ from paper to paper, so "chose A" would say nothing.
    names = ("wrong choice" if m.mistake.startswith("chose ") else m.mistake for m in wrong)
    common = Counter(name or "not recognised" for name in names).most_common(4)
    return [
        f"{number}. {escape(kind.skill)}<small>{escape(kind.id)}</small>",
        f"{bar(len(marks), correct=right, wrong=len(wrong))}{right} of {len(marks)}",
        "<br>".join(f"{escape(name)} ({count})" for name, count in common),
    ]
