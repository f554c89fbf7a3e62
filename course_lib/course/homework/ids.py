"""A student's ID, however they typed it."""

import re
import unicodedata

SIGN = re.compile(r"""^paper\.sign\( *(["']?)(?P<id>[^"'()\n]*?)\1 *\)""", re.MULTILINE)


def canonical(typed: object) -> str:
    """What chooses the data. Case, spaces and leading zeros make no difference to it."""
    text = unicodedata.normalize("NFKC", str(typed)).casefold()
    text = "".join(c for c in text if c.isprintable() and not c.isspace()).strip(".'\"")
    text = re.sub(r"^(\d+)\.0$", r"\1", text)
    return re.sub(r"^0+(?=\d)", "", text) if any(map(str.isalnum, text)) else ""


def loosely(id: str) -> str:
    """The same for forms that may be one person's: 12-345 and 12345, or a login and its address."""
    return canonical("".join(filter(str.isalnum, id.partition("@")[0]))) or id
