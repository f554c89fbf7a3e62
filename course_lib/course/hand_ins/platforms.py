"""What learning platforms write into the names of the files and folders that they deliver."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

# Its number stands for a student in one assignment only.
MOODLE = "Moodle"

_NAMINGS = {
    MOODLE: r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_",
    "Brightspace": r"(?P<id>\d+)-\d+ ?- ?(?P<name>.+?) ?- "
    r"(?P<when>(?:\w+\.? \d+|\d+ \w+\.?),? \d{4}.*?|\d{4}-\d\d-\d\d.*?)(?: - |$)",
    "Blackboard": r".+_(?P<name>(?P<id>[^_]+))_attempt_(?P<when>\d{4}(?:-\d\d){5})",
    "nbgrader": r"(?P<name>(?P<id>[^+]+))\+[^+]+\+(?P<when>\d{4}-\d\d-\d\d[^+]*)",
    # A file's number grows with each upload. It has three digits or more, unlike notes_1_2_final.
    "Canvas": r"(?:(?P<name>\D[^.]*?)_)??(?P<late>(?i:LATE)_)?"
    r"(?P<id>anon_[^\W_]+|(?<=_)[1-9]\d*)_(?:(?P<when>[1-9]\d\d+)_.|(?:text|link)\.html$)",
}


@dataclass(frozen=True)
class Label:
    """`when` tells one student's submissions apart, and sorts them."""

    platform: str
    name: str
    id: str
    late: bool
    when: str


def read_label(file_name: str) -> Label | None:
    for platform, naming in _NAMINGS.items():
        if found := re.match(naming, file_name):
            fields = found.groupdict("")
            name, when = fields["name"] or fields["id"], _sortable(fields.get("when", ""))
            return Label(platform, name, fields["id"], bool(fields.get("late")), when)
    return None


def _sortable(when: str) -> str:
    """Brightspace writes 9:26 as "926". A date that is not in English stays as it is."""
    padded = re.sub(r" (\d{3}) ", r" 0\1 ", re.sub(r"[,:_]", "", when))
    for layout in ("%b %d %Y %I%M %p", "%B %d %Y %I%M %p", "%d %B %Y %I%M %p", "%d %b %Y %H%M"):
        with suppress(ValueError):
            return datetime.strptime(padded, layout).isoformat(" ")
    return when
