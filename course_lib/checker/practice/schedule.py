"""What a student's record says about each kind of problem, and which is due."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from random import Random

from course_lib.jupyter.verdicts import Entry
from course_lib.lessons.folders import key_in

# By the run of right answers: a kind is due after this many other problems, or this many days.
GAPS = ((2, 0.25), (5, 1), (12, 3), (30, 7), (80, 21))
SECURE_RUN = 2
_WRONG_EXERCISE = ("exercise", "wrong")


@dataclass
class Standing:
    """Only the first answer to each problem counts."""

    tries: int = 0
    run: int = 0
    was_missed: bool = False
    others_since: int = 0
    last: datetime | None = None

    @property
    def is_secure(self) -> bool:
        return self.run >= SECURE_RUN

    def overdue(self, now: datetime) -> float:
        """The share of its gap that has passed."""
        # One that was never missed starts at a longer gap.
        problems, days = GAPS[min(self.run + (not self.was_missed), len(GAPS) - 1)]
        waited = (now - self.last) / timedelta(days) if self.last else 0
        return max(self.others_since / problems, waited)


def standings(entries: Iterable[Entry]) -> dict[str, Standing]:
    firsts: dict[tuple[str, str], Entry] = {}
    for entry in entries:
        if entry["kind"] == "practice":
            firsts.setdefault((str(entry["id"]), str(entry.get("seed"))), entry)
    found: dict[str, Standing] = {}
    for place, ((id, _), entry) in enumerate(firsts.items(), start=1):
        standing, is_right = found.setdefault(id, Standing()), entry["status"] == "correct"
        standing.tries += 1
        standing.run = standing.run + 1 if is_right else 0
        standing.was_missed |= not is_right
        standing.others_since, standing.last = len(firsts) - place, _time(entry)
    return found


def next_kind(
    ids: Sequence[str], entries: Sequence[Entry], chance: Random, now: datetime | None = None
) -> str:
    """A missed kind that is due, or else one not yet tried, or else the most overdue."""
    known, now = standings(entries), now or datetime.now(UTC)
    overdue = {id: known[id].overdue(now) for id in ids if id in known}
    if missed := [id for id, share in overdue.items() if share >= 1 and known[id].was_missed]:
        return min(missed, key=lambda id: (known[id].run, -overdue[id]))
    if new := [id for id in ids if id not in known]:
        # Lessons whose exercises went wrong come up sooner.
        shaky = {key_in(e["id"]) for e in entries if (e["kind"], e["status"]) == _WRONG_EXERCISE}
        return chance.choices(new, [3 if key_in(id) in shaky else 1 for id in new])[0]
    return max(overdue, key=overdue.__getitem__)


def _time(entry: Entry) -> datetime | None:
    try:
        return datetime.fromisoformat(entry["time"]).astimezone(UTC)
    except (KeyError, TypeError, ValueError, OverflowError):
        return None
