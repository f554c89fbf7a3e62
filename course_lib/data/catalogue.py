"""The course's data sets, by name."""

from functools import cache
from pathlib import Path

import pandas as pd

from course_lib.data.downloads import PUBLISHED, UnavailableError, fetch
from course_lib.data.packaged import PACKAGED
from course_lib.data.stand_ins import STAND_INS
from course_lib.errors import CourseError
from course_lib.lessons.folders import lessons

NAMES = (*PACKAGED, *PUBLISHED)


def load(name: str) -> pd.DataFrame:
    """A fresh copy of one of the course's data sets, such as "reviews" or "penguins"."""
    if isinstance(name, str) and name in NAMES:
        return PACKAGED[name]() if name in PACKAGED else pd.read_csv(fetch(PUBLISHED[name]))
    files = {path.stem: path for lesson in lessons() for path in sorted(lesson.path.glob("*.csv"))}
    if isinstance(name, str) and (file := files.get(name.removesuffix(".csv"))):
        return _plain_csv(file)
    raise CourseError(
        f"There is no data set called {name!r}. Choose from: {', '.join([*NAMES, *files])}. "
        "For a file of your own, use cl.read_table."
    )


def _plain_csv(file: Path) -> pd.DataFrame:
    """A table in a lesson's folder, exactly as `pd.read_csv` gives it."""
    advice = f'Save it as "CSV UTF-8" with commas, or use cl.read_table("{file.name}").'
    try:
        table = pd.read_csv(file)
    except ValueError as problem:
        raise CourseError(f"{file.name} is not plain CSV: {problem}. {advice}") from None
    if not isinstance(table.index, pd.RangeIndex):
        raise CourseError(f"{file.name} has more values in a row than names. {advice}")
    if table.shape[1] == 1 and {";", "\t"} & set(table.columns[0]):
        raise CourseError(f"{file.name} has semicolons or tabs between its columns. {advice}")
    return table


def load_or_stand_in(name: str) -> pd.DataFrame:
    """The published table if it can be had, otherwise a simulated one. Prints which.

    Every later call gives a fresh copy of the same table, until Python is restarted.
    """
    if not isinstance(name, str) or name not in STAND_INS:
        raise CourseError(
            f"Only {' and '.join(STAND_INS)} have a stand-in. For {name!r}, use cl.load."
        )
    table = table_in_use(name).copy()
    if table.attrs["simulated"]:
        print(
            "SIMULATED DATA: every row is invented.\n"
            f"The real {name} table is not available.\n"
            "Restart the kernel when you are online, or see where\n"
            f'to get it with cl.load("{name}").'
        )
    else:
        print(f"REAL DATA: this is the published {name} table.")
    return table


@cache
def table_in_use(name: str) -> pd.DataFrame:
    """Settled once, so that a notebook and its checker agree though the network comes or goes."""
    try:
        table, simulated = load(name), False
    except UnavailableError:
        table, simulated = STAND_INS[name](), True
    table.attrs["simulated"] = simulated
    return table
