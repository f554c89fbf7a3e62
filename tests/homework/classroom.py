"""Students who answer the stored homework, and an instructor who grades it.

It has 01.predicted_gap, 01.which_way_round and 01.better_line at 2 points each, and one written
question at 4. The right answers here come by each kind's other route, which marking never takes.
"""

import csv
import json
from functools import cache
from pathlib import Path

from nbformat.v4 import new_output

from course_lib.checker.snippets import run
from course_lib.course.cli import main
from course_lib.course.homework.ids import canonical
from course_lib.course.homework.key import read_key
from course_lib.course.homework.notebook import handout
from course_lib.course.homework.paper import Paper

STORED = Path(__file__).with_name("format_1")


@cache
def key():
    return read_key(STORED / "hw1.key.json")


def right_answers(id):
    problems = {number: key().assignment.draw(canonical(id), number) for number in (1, 2, 3)}
    return {n: run(each.also[0], dict(each.variables)) for n, each in problems.items()}


def notebook(id, answers=None, words=None):
    """As JSON. With no answers given, all three are right."""
    made, shown = handout(key()), []
    cells = {cell.id: cell for cell in made.cells}
    paper = Paper(key().assignment, shown.append)

    def keep(cell):
        cells[cell].outputs = [new_output("display_data", shown[-1])]

    paper.sign(id)
    keep("sign")
    cells["sign"].source = f'paper.sign("{id}")'
    for number, answer in (right_answers(id) if answers is None else answers).items():
        paper.problem(number)
        paper.answer(number, answer)
        keep(f"answer-{number}")
    if words:
        paper.write(4, words)
        keep("answer-4")
    return json.dumps(made)


def rows_of(path, **options):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, **options))


class Classroom:
    def __init__(self, capsys):
        self._capsys = capsys

    def hand_in(self, name, content):
        path = Path("in", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, "utf-8")

    def run(self, *words):
        assert main(list(words)) == 0, self._capsys.readouterr().err
        return self._capsys.readouterr().out

    def refused(self, *words):
        before = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
        assert main(list(words)) == 1
        assert {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()} == before
        return self._capsys.readouterr().err

    def grade(self, *options, place="in"):
        self.said = self.run("grade", "hw1.key.json", place, "--out", "out", *options)
        return {row["name"]: row for row in rows_of("out.csv")}

    def refuses_to_grade(self, *options):
        return self.refused("grade", "hw1.key.json", "in", "--out", "out", *options)

    def enter(self, marks, separator=",", encoding="utf-8-sig"):
        """Type into the sheet of marks, sort it the other way round, and save it."""
        rows = rows_of("out.marks.csv")
        for row in rows:
            row.update(marks.get((row["question"], row["name"]), {}))
        with open("out.marks.csv", "w", encoding=encoding, newline="") as file:
            writer = csv.DictWriter(file, rows[0], delimiter=separator)
            writer.writeheader()
            writer.writerows(reversed(rows))
