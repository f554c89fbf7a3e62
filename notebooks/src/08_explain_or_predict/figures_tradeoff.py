"""Bias and variance: the same polynomial fitted to many studies of one known curve."""

from functools import cache

import numpy as np
from numpy.polynomial.legendre import legvander

from course_lib.live.controls import button, slider, steps
from course_lib.live.drawing import Drawing, Readout
from course_lib.live.figure import live_figure
from course_lib.live.style import DATA, FIT, INK, INTERVAL, TRUTH, YOURS

from ..shared.reviews import Column

NOISE = 12
HOURS = np.linspace(0, 24, 97)
SIZES = (25, 50, 100, 400)
_DEGREES = np.arange(13)
_STUDIES, _TOP = 20, 130


def true_pressure(hour: Column) -> Column:
    """Low at night, with a rise in the morning and a smaller one in the evening."""
    angle = 2 * np.pi * hour / 24
    return 130 - 13 * np.cos(angle - 0.8) - 5 * np.cos(2 * angle - 1.4)


@cache
def _smoother(people: int, degree: int) -> Column:
    """The matrix that turns one study's pressures into its fitted curve at HOURS."""
    measured = legvander(np.linspace(-1, 1, people), degree)
    return legvander(HOURS / 12 - 1, degree) @ np.linalg.pinv(measured)


@cache
def _squared_bias_and_variance(people: int) -> Column:
    """For each degree. A fit is linear in the target, so both are exact, with no simulation."""
    means = true_pressure(np.linspace(0, 24, people))
    parts = [
        ((fit @ means - true_pressure(HOURS)) ** 2, NOISE**2 * (fit**2).sum(axis=1))
        for fit in (_smoother(people, int(degree)) for degree in _DEGREES)
    ]
    return np.mean(parts, axis=2).T


@live_figure
def bias_and_variance() -> Drawing:
    drawing = Drawing(
        "Left: curves fitted to 20 studies, with their average and the true daily curve of blood "
        "pressure. Right: as the polynomial's degree rises, squared bias falls and variance "
        "rises, so their sum is lowest in between.",
        widths=(3, 2),
    )
    curves, errors = drawing.panels
    curves.frame(xlim=(0, 24), ylim=(90, 170), xticks=range(0, 25, 6), xlabel="Hour of the day")
    curves.frame(ylabel="Pressure (mmHg)", title=f"The fits from {_STUDIES} studies")
    errors.frame(xlim=(-0.5, 12.5), ylim=(-3, _TOP + 5), xticks=range(0, 13, 3), xlabel="Degree")
    errors.frame(ylabel="Squared error (mmHg²)", title="Error added to the noise")

    def draw(degree: int, people: int, sample: int) -> Readout:
        fit, means = _smoother(people, degree), true_pressure(np.linspace(0, 24, people))
        noise = np.random.default_rng([8, sample]).normal(0, NOISE, (people, _STUDIES))
        fitted = fit @ (means[:, None] + noise)
        # One line with gaps paints faster than twenty lines.
        gaps = np.vstack([fitted, np.full(_STUDIES, np.nan)]).T.ravel()
        across = np.tile(np.append(HOURS, np.nan), _STUDIES)
        curves.line(across, gaps, DATA, linewidth=0.7, alpha=0.6, label="one fit")
        curves.line(HOURS, fit @ means, FIT, linewidth=3, label="average fit")
        curves.line(HOURS, true_pressure(HOURS), TRUTH, linewidth=3, label="truth")
        bias, variance = _squared_bias_and_variance(people)
        parts = {"bias²": (bias, YOURS), "variance": (variance, INTERVAL)}
        for label, (values, role) in {**parts, "sum": (bias + variance, INK)}.items():
            errors.line(_DEGREES, values, role)
            errors.points(degree, min(values[degree], _TOP), role, 10, label=label)
        total, best = NOISE**2 + bias[degree] + variance[degree], int(np.argmin(bias + variance))
        shown = NOISE**2 + round(bias[degree], 1) + round(variance[degree], 1)  # So it adds up.
        return Readout(
            f"Bias² **{bias[degree]:.1f}** + variance **{variance[degree]:.1f}** + noise "
            f"{NOISE**2} = an expected MSE of **{shown:.1f}** mmHg² on new people.\n"
            f"With {people} people in a study, the lowest MSE is at degree {best}.",
            squared_bias=bias[degree],
            variance=variance[degree],
            mse=total,
            best_degree=best,
        )

    return drawing.driven_by(
        draw,
        degree=slider("Degree of the polynomial", 0, int(_DEGREES[-1]), 1),
        people=steps("People in each study", SIZES, SIZES[0]),
        sample=button("Run 20 new studies"),
    )
