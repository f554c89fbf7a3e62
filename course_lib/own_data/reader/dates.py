"""Dates, in whichever one form fits the whole column."""

import datetime
import re

import numpy as np
import pandas as pd

from course_lib.own_data.reader.cells import replace_all
from course_lib.own_data.reader.options import Options
from course_lib.own_data.reader.question import QuestionError, stray_cells_error
from course_lib.own_data.reader.reading import Reading
from course_lib.own_data.reader.report import Report, quoted

_ISO = r"\d{4}-\d\d?-\d\d?"
_NAME = "[A-Za-z]{3,9}"
_DAY = (
    rf"\d{{4}}[/.-]\d\d?[/.-]\d\d?|\d\d?[/.-]\d\d?[/.-]\d{{4}}|\d\d?/\d\d?/\d\d?"
    rf"|\d\d[.-]\d\d[.-]\d\d|\d\d?[ -]?{_NAME}[ -]?\d\d(?:\d\d)?|{_NAME} \d\d?,? \d{{4}}"
)
_MONTH = (
    r"(?:1[6-9]|2[01])\d\d(?:[-/M]\d\d?|[ -][A-Za-z]{3})|\d\d?[/-](?:19|20)\d\d"
    r"|(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ -]\d\d(?:\d\d)?"
)
_QUARTER = r"\d{4}[ -]?Q[1-4]|Q[1-4][ -]\d{4}"
_WEEK = r"\d{4}-?W\d\d"
_DATE = rf"(?:(?:{_DAY})(?:(?:,? |T)\d\d?:.*)?|{_MONTH}|{_QUARTER}|{_WEEK}|\d{{6,8}})"
_MONDAY = "%G-W%V-%u"
_SHAPES = (
    *(
        mark.join(order)
        for mark in "/-."
        for order in [("%d", "%m", year) for year in ("%Y", "%y")]
        + [("%m", "%d", year) for year in ("%Y", "%y")]
        + [(year, "%m", "%d") for year in ("%Y", "%y")]
    ),
    *("%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%d-%b-%y", "%d %b %y", "%d%b%Y"),
    *("%b %d, %Y", "%B %d, %Y", "%b %d %Y", "%B %d %Y"),
    *("%Y-%m", "%Y/%m", "%YM%m", "%m/%Y", "%m-%Y", "%Y-%b", "%Y %b", _MONDAY),
    *(f"{name}{mark}{year}" for name in ("%b", "%B") for mark in "- " for year in ("%Y", "%y")),
)
_TIMES = (" %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p")
# Spellings that pandas can parse: a quarter is its first month, GMT+1 is +01:00, and EST goes.
_TIDYING = {
    r"^(\d\d)(\d\d)(\d\d)$": r"\1/\2/\3",
    r"^(\d\d?)(\d\d)(\d{4})$": r"\1/\2/\3",
    r"^(Q\d)[ -](\d{4})$": r"\2\1",
    **{f"[ -]?Q{quarter}$": f"-{3 * quarter - 2:02}" for quarter in range(1, 5)},
    r"^(\d{4})-?(W\d\d)$": r"\1-\2-1",
    r"Sept\b": "Sep",
    r"a\.m\.": "AM",
    r"p\.m\.": "PM",
    "[\xa0\u202f]": " ",
    r", (\d\d?:)": r" \1",
    r"(?:GMT|UTC) ?\+(\d(?::\d\d)?)$": r"GMT+0\1",
    r"(?:GMT|UTC) ?-(\d(?::\d\d)?)$": r"GMT-0\1",
    r"(?:GMT|UTC) ?([-+]\d\d)$": r"\1:00",
    r" (?:GMT|UTC)$": " +00:00",
    r"(?:GMT|UTC) ?": "",
    r"(:\d\d(?: [AP]M)?) [A-Z]{2,4}T$": r"\1",
}
_UNTIDY = "^[0-9]+$|[QW]|Sept|:.*[A-Ya-z]|, .*:"
_OFFSET = r":\d\d(?:\.\d+)?(?: [AaPp][Mm])? ?(?:Z|[-+]\d\d(?::?\d\d)?)$"
_YEARS_AHEAD = 20  # A two-digit year this near in the future may be meant so.


def read_dates(cells: pd.Series, options: Options, report: Report) -> Reading | None:
    """None if the cells are not dates."""
    name, is_shaped = str(cells.name), cells.str.fullmatch(_DATE)
    if is_shaped.sum() <= len(cells) / 2:
        return None
    places = cells.index[is_shaped][:: is_shaped.sum() // 5 + 1]
    texts, steps = replace_all(cells, _TIDYING if cells.str.contains(_UNTIDY).any() else {})
    zoned = bool(texts.str.contains(_OFFSET).any())

    def parse(part: pd.Series, form: str) -> pd.Series:
        return pd.to_datetime(part, format=form, errors="coerce", utc=zoned)

    sample = texts[places]
    forms = [form for form in _forms(sample, zoned) if parse(sample, form).notna().any()]
    readings = {form: parse(texts, form) for form in forms}
    most = max((dates.count() for dates in readings.values()), default=0)
    best = {form: dates for form, dates in readings.items() if dates.count() == most}
    if most < len(cells) / 2 or _only_look_like_months(best):
        report.note("Kept as text, because they are no dates in a known form", quoted(name))
        return None
    if most < len(cells):
        parsed = next(iter(best.values())).notna()
        raise stray_cells_error(cells[~parsed], f"dates such as {quoted(cells[parsed].iloc[0])}")

    form = _choose_order(cells, best, options)
    if "%d" in form and "%m" in form and not form.startswith("%Y"):
        first = {"d": "day", "m": "month", "y": "year"}[form[1]]
        report.note(f"Read dates with the {first} first", quoted(name))
    if "%d" not in form and form != "ISO8601":
        period = "week" if form == _MONDAY else "month or quarter"
        report.note(f"Read each {period} as its first day", quoted(name))
    if zoned:
        report.note("Converted times to UTC", quoted(name))
    steps.append(f".pipe(pd.to_datetime, format={form!r}{', utc=True' * zoned})")
    reading = Reading(best[form], steps=steps)
    latest = options.latest_year.get(name)
    return _in_its_century(reading, latest, report) if "%y" in form else reading


def _forms(sample: pd.Series, zoned: bool) -> list[str]:
    times = [""]
    if sample.str.contains(":").any():
        clock = "%I" if sample.str.contains("(?i)[AP]M").any() else "%H"
        zones = (" %z", "%z") if zoned else ("",)
        times = [time + zone for time in _TIMES if clock in time for zone in zones]
    marks = set("".join(sample))
    shapes = [shape for shape in _SHAPES if set(re.sub("%.", "", shape)) <= marks]
    iso = ["ISO8601"] if sample.str.match(_ISO).any() else []
    return iso + [shape + time for shape in shapes for time in times]


def _only_look_like_months(readings: dict[str, pd.Series]) -> bool:
    """School years such as 2010-11, and days with no year such as Jan-05, Jan-06."""
    form, dates = next(iter(readings.items()))
    years, months = dates.dropna().dt.year, dates.dropna().dt.month
    if form in ("%Y-%m", "%Y/%m"):
        return bool(((years + 1) % 100 == months).all())
    may_be_days = "%d" not in form and "%y" in form and years.between(2001, 2031).all()
    return bool(may_be_days and years.nunique() > 12 and years.max() > datetime.date.today().year)


def _choose_order(cells: pd.Series, readings: dict[str, pd.Series], options: Options) -> str:
    """Of the forms that fit every cell, the one that was asked for or that alone is plausible."""
    forms: dict[str, str] = {}  # By what comes first.
    for form in readings:
        forms.setdefault(form[:2], form)
    if options.year_first and "%y" in forms:
        return forms["%y"]
    if options.day_first is not None:
        return forms.get("%d" if options.day_first else "%m", next(iter(readings)))
    year_last = [readings[forms[first]] for first in ("%d", "%m") if first in forms]
    if "%y" in forms and any(_is_no_worse(dates, readings[forms["%y"]]) for dates in year_last):
        del forms["%y"]
    usual, *rivals = (readings[form] for form in forms.values())
    differ = cells.index[np.any([usual != dates for dates in [usual, *rivals]], axis=0)]
    if differ.empty:
        return next(iter(forms.values()))
    row, keywords = differ[0], {"%d": ("day_first", True), "%m": ("day_first", False)}
    shown = "%B %Y" if "%y" in forms else "%B"
    days = {
        first: f"{readings[f][row].day} {readings[f][row]:{shown}}" for first, f in forms.items()
    }
    part = {"%d": "day", "%m": "month", "%y": "year"}
    raise QuestionError(
        f"In column {quoted(str(cells.name))}, {quoted(cells[row])} (row {row}) could be "
        f"{' or '.join(days.values())}.",
        {
            f"if the {part[first]} comes first": dict([keywords.get(first, ("year_first", True))])
            for first in forms
        },
    )


def _is_no_worse(dates: pd.Series, rival: pd.Series) -> bool:
    """Read rightly, dates tend to be in order, or else to lie closer together."""
    mine, its = (d.is_monotonic_increasing or d.is_monotonic_decreasing for d in (dates, rival))
    if mine != its and dates.nunique() > 5:
        return bool(mine)
    return bool(dates.dt.year.nunique() <= rival.dt.year.nunique())


def _in_its_century(reading: Reading, latest: int | None, report: Report) -> Reading:
    """Two-digit years run on without their widest gap, and end in the past."""
    dates, steps, name = reading.values, reading.steps or [], str(reading.values.name)
    if latest is None:
        now, years = datetime.date.today().year, np.unique(dates.dt.year % 100)
        gaps = np.diff(years, append=years[0] + 100)
        latest = now - (now - int(years[gaps.argmax()])) % 100
        ahead = latest + 100
        if latest - 100 + gaps.max() < now - 125:  # A few scattered years are no run.
            latest = now
        if ahead <= now + _YEARS_AHEAD:
            raise QuestionError(
                f"Column {quoted(name)} has two-digit years, and {ahead % 100} could be "
                f"{ahead - 100} or {ahead}.",
                {
                    "if the dates are all past": {"latest_year": {name: latest}},
                    "if some are yet to come": {"latest_year": {name: ahead}},
                },
            )
    century = pd.DateOffset(years=100)
    step = ".pipe(lambda d: d.mask(d.dt.year {}, d {} pd.DateOffset(years=100)))"
    while (late := dates.dt.year > latest).any():
        dates = dates.mask(late, dates - century)
        steps.append(step.format(f"> {latest}", "-"))
    while (early := dates.dt.year <= latest - 100).any():
        dates = dates.mask(early, dates + century)
        steps.append(step.format(f"<= {latest - 100}", "+"))
    span = " to ".join(map(str, sorted({dates.min().year, dates.max().year})))
    report.note(f"Read two-digit years as {span} (latest_year= moves them)", quoted(name))
    return Reading(dates, steps=steps)
