"""A refusal that keywords can settle, with a line to paste for each way of settling it."""

from typing import Any

import pandas as pd

from course_lib.errors import CourseError
from course_lib.own_data.reader.options import Options, combined
from course_lib.own_data.reader.report import quoted
from course_lib.words import listed

MOST_LISTED = 30  # A longer list of rows or cells is no line to paste.
Keywords = dict[str, Any]


class QuestionError(CourseError):
    """`answers` maps a condition, such as "if it is real", to the keywords for that case."""

    def __init__(self, cause: str, answers: dict[str, Keywords] | None = None) -> None:
        super().__init__(cause)
        self.causes, self.answers = [cause], answers or {}

    def include(self, other: "QuestionError") -> None:
        """Takes in the same question about another column, so that one line settles both."""
        values = [value for keywords in other.answers.values() for value in keywords.values()]
        by_column = all(isinstance(value, list | dict) for value in values)
        if by_column and list(other.answers) == list(self.answers):
            self.causes += other.causes
            self.answers = {
                case: combined(keywords, other.answers[case])
                for case, keywords in self.answers.items()
            }

    def advise(self, options: Options) -> None:
        """Words the answers so that they keep what the call has settled already."""
        message = " ".join(self.causes[:3])
        if len(self.causes) > 3:
            message += f" The same goes for {len(self.causes) - 3} more."
        ways, lines = [], []
        for case, keywords in self.answers.items():
            call = combined(options.given(), keywords)
            ways.append(f"{_typed({keyword: call[keyword] for keyword in keywords})} {case}")
            lines.append(f"    data = cl.read_table({str(options.path)!r}, {_typed(call)})")
        if ways:
            choice = "Paste the line that fits" if len(ways) > 1 else "Paste this line"
            message += f" Pass {'; or '.join(ways)}. {choice}:"
        self.args = ("\n".join([message, *lines]),)


def ask_together(questions: list[QuestionError]) -> None:
    """Raises the first, if there is one, with those that are like it."""
    for other in questions[1:]:
        questions[0].include(other)
    if questions:
        raise questions[0]


def _typed(keywords: Keywords) -> str:
    return ", ".join(f"{keyword}={value!r}" for keyword, value in keywords.items())


def skipping(rows: pd.Index) -> dict[str, Keywords]:
    """The answer that leaves these rows out, unless they are too many."""
    answer = {"to leave out what is not data": {"skip_rows": rows.tolist()}}
    return answer if len(rows) <= MOST_LISTED else {}


def stray_cells_error(strays: pd.Series, expected: str) -> QuestionError:
    name, distinct = str(strays.name), strays.drop_duplicates()
    cells = listed(distinct.items(), 3, lambda item: f"{quoted(item[1])} in row {item[0]}")
    blanking = {"if that means no value": {"missing": {name: distinct.tolist()}}}
    return QuestionError(
        f"Column {quoted(name)} holds {expected}, apart from {cells}. If that is a slip, correct "
        "the file.",
        (blanking if len(distinct) <= MOST_LISTED else {})
        | skipping(strays.index)
        | {"to keep the cells as typed": {"text": [name]}},
    )
