"""One problem: an exercise that brings its own question and its own data."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from inspect import cleandoc
from typing import Any

import pandas as pd

from course_lib.checker.exercise import Exercise
from course_lib.checker.feedback import Note, Verdict
from course_lib.checker.snippets import Names
from course_lib.jupyter import session
from course_lib.jupyter.cards import card, fold, to_html

SAW_SOLUTION = "looked at the solution"
IMPORTS = """\
import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats"""


@dataclass(kw_only=True, repr=False)
class Problem(Exercise):
    """See `Exercise` for the solution, hints and mistakes, whose code may use `data` and IMPORTS.

    prompt: the setting, the question and the form of the answer, in Markdown.
    truth: how the data were made, said after an answer.
    picture, alt: draws the data and the truth on the axes it is given, and says what that shows.
    decision: where the student must choose, a few words for the choice that is right this time.
    """

    prompt: str
    data: pd.DataFrame
    truth: str
    picture: Callable[[Any], Any]
    alt: str
    decision: str | None = None
    id: str = ""
    seed: int = 0
    above: Sequence[str] = (IMPORTS,)

    def __post_init__(self) -> None:
        self.worked = cleandoc(self.worked)
        self.drawn, self.data = self.data, self.data.copy()  # Students may alter theirs.

    @cached_property
    def variables(self) -> Names:
        return {**super().variables, "data": self.drawn}

    def judge(self, answer: Any, given: Names) -> "Reveal":
        verdict = super().judge(answer, given)
        parts: dict[str, Any] = {**vars(verdict), "kind": "practice"}
        return Reveal(**parts, problem=self)

    def solution(self) -> Note:
        """Looking before answering counts as a wrong answer, so that the kind comes back soon."""
        if all(entry.get("seed") != self.seed for entry in session.earlier("practice", self.id)):
            seen = Reveal(self.id, "practice", "wrong", "", SAW_SOLUTION, "", problem=self)
            session.keep(seen.record)
        return Note(f"{super().solution().message}\n\n**The truth.** {self.truth}")

    @property
    def _solution_offer(self) -> str:
        return "For the worked solution, run `problem.solution()` in a new cell."

    def __repr__(self) -> str:
        return f"{self.prompt}\n\n{self.data.head(3)}\n({len(self.data):,} rows)"

    def question_html(self, data_name: str = "problem.data") -> str:
        rows = self.drawn.head(3).to_html(index=False, border=0)
        where = f"The first 3 of the {len(self.drawn):,} rows of <code>{escape(data_name)}</code>:"
        return f'{to_html(self.prompt)}<p>{where}</p><div style="overflow-x: auto">{rows}</div>'

    def truth_html(self) -> str:
        picture = f'<img alt="{escape(self.alt)}" src="data:image/png;base64,{self._png}"'
        size = 'width="620" style="max-width: 100%; height: auto"'
        return f'{to_html(f"**The truth.** {self.truth}")}{picture} class="course-plot" {size}>'

    def _repr_html_(self) -> str:
        again = f'Again: <code>cl.practice("{self.id}", seed={self.seed})</code>'
        return card(f"{self.question_html()}<p><small>{again}</small></p>")

    @cached_property
    def _png(self) -> str:
        import matplotlib
        from matplotlib.figure import Figure
        from PIL import Image

        from course_lib.live.pictures import small_png
        from course_lib.live.style import STYLE

        with matplotlib.rc_context(STYLE):
            self.picture((figure := Figure()).subplots())
            figure.savefig(stream := io.BytesIO(), dpi=160)
        return small_png(Image.open(stream))


@dataclass(frozen=True, repr=False)
class Reveal(Verdict):
    """A verdict, and then how the data were made."""

    problem: Problem = field(kw_only=True, compare=False)

    @property
    def record(self) -> dict[str, Any]:
        return super().record | {"seed": self.problem.seed}

    def html(self) -> str:
        if self.status == "unattempted":
            return super().html()
        truth = self.problem.truth_html()
        if self.status != "correct":
            truth = fold("The truth behind these data (it may give the answer away)", truth)
        return super().html() + card(truth)
