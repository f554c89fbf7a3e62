"""One look for each role, through the whole course."""

from typing import Any, NamedTuple

import matplotlib
from IPython.core.getipython import get_ipython
from matplotlib.rcsetup import cycler


class Role(NamedTuple):
    """A colour, mostly Okabe and Ito's, with a dash and a marker so that it is not the only cue."""

    color: str
    linestyle: str = "-"
    marker: str = "o"


DATA = Role("#5f6b7a")
FIT = Role("#0072b2")
TRUTH = Role("#009e73", "--", "D")
RESIDUAL = Role("#d55e00", "-", "X")
INTERVAL = Role("#b8508f", "-.", "s")
YOURS = Role("#e69f00", "-", "^")
BASELINE = Role("#444444", ":", "v")
GROUPS = (
    Role("#e69f00", "-", "o"),
    Role("#56b4e9", "--", "s"),
    Role("#7b52ab", "-.", "^"),
    Role("#6b4f2a", ":", "D"),
)
INK = Role("#222222")

_CYCLE = (DATA, FIT, TRUTH, RESIDUAL, INTERVAL, YOURS, *GROUPS)

STYLE: dict[Any, Any] = {
    "axes.formatter.useoffset": False,
    "axes.prop_cycle": cycler(color=[role.color for role in _CYCLE]),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 12,
    "figure.constrained_layout.use": True,
    "figure.dpi": 100,
    "figure.facecolor": "white",
    "figure.figsize": (7, 3.8),
    "font.size": 12,
    "legend.fontsize": 11,
    "legend.frameon": False,
    "lines.linewidth": 2.2,
    "lines.markersize": 5,
    "xtick.labelsize": 11,
    "ytick.labelsize": 11,
}


def use_style() -> None:
    """Give plain matplotlib plots the course's look.

    C0 is data, C1 fit, C2 truth, C3 residual, C4 interval, C5 yours, and C6 to C9 are groups.
    """
    matplotlib.rcParams.update(STYLE)
    if shell := get_ipython():
        shell.run_line_magic("config", "InlineBackend.figure_formats = ['retina']")
