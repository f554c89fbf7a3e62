"""The order of the answers on a rating scale, such as Disagree, Neutral, Agree."""

import re

_POLES = {
    "agree": "disagree",
    "satisfied": "dissatisfied|unsatisfied",
    "likely": "unlikely",
    "important": "unimportant",
    "happy": "unhappy",
    "comfortable": "uncomfortable",
    "easy": "difficult|hard",
    "good": "bad|poor",
    "positive": "negative",
}
_STRENGTHS = {
    **dict.fromkeys(("slightly", "a little"), 1),
    **dict.fromkeys(("somewhat", "tend to", "mildly", "partly", "rather", "fairly"), 2),
    **dict.fromkeys(("moderately", "mostly", "quite"), 3),
    "": 4,
    **dict.fromkeys(("strongly", "very"), 5),
    **dict.fromkeys(("completely", "totally", "extremely", "very strongly"), 6),
}
_MIDDLE = r"neutral|undecided|neither\b.*"
_LADDERS = (
    "never|almost never|very rarely|rarely|seldom|occasionally|sometimes|often|frequently|usually"
    "|very often|almost always|always",
    "very poor|poor|fair|average|good|very good|excellent",
    "very low|low|medium|moderate|high|very high",
    "not at all|slightly|a little|somewhat|moderately|very|a lot|very much|extremely",
)
_OFF_SCALE = r"(i )?(don['’]?t|do not) know|not sure|unsure|no opinion|not applicable|prefer not.*"


def scale_order(labels: list[str]) -> tuple[list[str], list[str]]:
    """The labels from lowest to highest, and any such as "Don't know". Empty if not a scale."""
    if len(labels) > 15:
        return [], []
    plain = {label: re.sub(r"^\d\W+", "", " ".join(label.casefold().split())) for label in labels}
    others = sorted(label for label in labels if re.fullmatch(_OFF_SCALE, plain[label]))
    answers = [label for label in labels if label not in others]
    for scale in (*_POLES, *_LADDERS):
        ranks = [_rank(plain[label], scale) for label in answers]
        fewest = 2 if scale == "agree" else 3
        if None not in ranks and len(set(ranks)) == len(ranks) >= fewest:
            return [label for _, label in sorted(zip(ranks, answers, strict=True))], others
    return [], []


def _rank(label: str, scale: str) -> int | None:
    if scale in _LADDERS:
        rungs = scale.split("|")
        return rungs.index(label) if label in rungs else None
    if re.fullmatch(_MIDDLE, label):
        return 0
    for sign, pole in (
        (-1, f"not at all {scale}"),
        (-1, f"not {scale}|{_POLES[scale]}"),
        (1, scale),
    ):
        strength, found = re.subn(rf"\b({pole})\b", "", label)
        if found and strength.strip() in _STRENGTHS:
            return sign * (7 if "at all" in pole else _STRENGTHS[strength.strip()])
    return None
