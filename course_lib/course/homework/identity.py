"""Whose script is whose, and whether the ID in it is theirs."""

import re
from collections import defaultdict

from course_lib.course.hand_ins.platforms import MOODLE
from course_lib.course.hand_ins.students import HandIn
from course_lib.course.homework.ids import canonical, loosely
from course_lib.course.homework.roster import Person, Roster, letters_of
from course_lib.course.homework.scripts import Reason, Script
from course_lib.words import listed

# If this many all type something else, they were asked for another kind of ID.
_A_PATTERN = 3


def identify(scripts: list[Script], roster: Roster | None) -> list[str]:
    """Flag doubtful IDs, and add those who handed in nothing. Returns notes for the instructor."""
    owned = {script: _labels(script.hand_in) for script in scripts if script.hand_in}
    absent = _place(owned, roster) if roster else []
    signed = [script for script in scripts if script.student]
    confirmed = {script for script in signed if script.student in owned[script]}
    owners = {id: script.name for script, ids in owned.items() for id in ids}
    owners |= {id: person.name for person in absent for id in person.ids}
    # A sheet may hold only addresses, and a folder only a name, where students type numbers.
    has_ids = roster and any(person.student_id for person in roster.people.values())
    is_usual = len(confirmed) > 1 and 2 * len(confirmed) > len(signed)
    is_checkable = is_usual or (has_ids and (confirmed or len(signed) < _A_PATTERN))
    shapes = {_shape(script.student) for script in confirmed}
    for script in signed:
        if script in confirmed:
            continue
        if script.student in owners:
            script.flag(Reason.NOT_THEIRS, f"{script.typed} is {owners[script.student]}'s")
        elif loosely(script.student) in map(loosely, owned[script]):
            script.flag(Reason.AMBIGUOUS, f"{script.typed} is their ID in another form", False)
        elif is_checkable and (script.row or shapes & set(map(_shape, owned[script]))):
            script.flag(Reason.NOT_THEIRS, f"{script.typed} is nobody's")
    _flag_repeats(signed, confirmed)
    for person in absent:
        scripts.append(Script(person.name, typed=person.student_id, row=person.row))
        scripts[-1].flag(Reason.MISSING, holds=False)
    if is_checkable:
        return [] if roster else ["To list those who handed in nothing, give --roster."]
    if roster:
        return ["The roster lacks the IDs that students typed, so it cannot confirm them."]
    return ["To confirm each ID, and to list those who handed in nothing, give --roster."]


def _shape(id: str) -> str:
    """Tells a file that is named after an ID from one that is called "final"."""
    return re.sub(r"\d", "9", re.sub(r"[^\W\d]", "a", id))


def _labels(hand_in: HandIn) -> set[str]:
    """What the hand-in is filed under, which may be an ID. Moodle's numbers never are."""
    return {canonical(hand_in.name), canonical(hand_in.id * (hand_in.platform != MOODLE))} - {""}


def _place(owned: dict[Script, set[str]], roster: Roster) -> list[Person]:
    """Give each script its row, with that row's name and IDs. Returns those who have no script."""
    people = list(roster.people.values())
    names = {person: letters_of(person.name) for person in people}
    found = {
        script: _submitter(script.hand_in, roster, names) for script in owned if script.hand_in
    }
    taken = set(found.values())
    for script, person in found.items():
        is_numbered = script.hand_in and script.hand_in.platform == roster.platform != ""
        if not person and not is_numbered:  # Nothing but the ID says whose it is.
            bearers = [each for each in people if script.student in each.ids and each not in taken]
            person = bearers[0] if len(bearers) == 1 else None
        if person:
            script.row, script.name, owned[script] = person.row, person.name, set(person.ids)
        else:
            script.flag(Reason.UNLISTED)
            owned[script] = set()
    rows = defaultdict(list)
    for script in owned:
        rows[script.row].append(script)
    for row, sharers in rows.items():
        for script in sharers if row and len(sharers) > 1 else ():
            others = listed(each.file or each.name for each in sharers if each is not script)
            script.flag(Reason.RESUBMITTED, f"{others} is theirs too; take out all but one")
    return [person for person in people if person.row not in rows]


def _submitter(hand_in: HandIn, roster: Roster, names: dict[Person, set[str]]) -> Person | None:
    own = letters_of(hand_in.name.removesuffix(f" ({hand_in.id})"))
    found = [person for person, forms in names.items() if own & forms]
    if hand_in.platform and hand_in.platform == roster.platform:
        numbered = [person for person in names if person.number == hand_in.id]
        # Moodle numbers students afresh, so another assignment's sheet would misplace them all.
        if hand_in.platform != MOODLE or not found or set(numbered) & set(found):
            found = numbered
    elif not found and hand_in.platform != MOODLE:
        labels = _labels(hand_in)
        found = [person for person in names if labels & person.ids]
    return found[0] if len(found) == 1 else None


def _flag_repeats(signed: list[Script], confirmed: set[Script]) -> None:
    """The one student whom an ID is known to belong to is flagged, but keeps their score."""
    alike = defaultdict(list)
    for script in signed:
        alike[loosely(script.student)].append(script)
    for group in alike.values():
        for script in group:
            others = [other for other in group if other is not script]
            if same := [other for other in others if other.student == script.student]:
                is_owner = script in confirmed and confirmed.isdisjoint(same)
                names = listed(other.name for other in same)
                script.flag(Reason.REPEATED, f"also typed by {names}", holds=not is_owner)
            elif others and script not in confirmed:
                like = listed(f"{other.name}'s {other.typed}" for other in others)
                script.flag(Reason.AMBIGUOUS, f"{script.typed} is much like {like}")
