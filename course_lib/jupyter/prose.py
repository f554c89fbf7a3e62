"""Keeps a written answer as it was typed, though Python would act on its quotes and backslashes."""

import re
from typing import Any

_OPENING = r"""(?:cl\.writing\(["'][\w.]+["']\)\.save\(|paper\.write\(\d+, *)"""
_SAVE = re.compile(
    rf'^({_OPENING})"""((?:(?!^{_OPENING}).)*)"""(?=\s*\))',
    re.MULTILINE | re.DOTALL,
)


def as_typed(lines: list[str]) -> list[str]:
    def quoted(call: re.Match[str]) -> str:
        # The line breaks keep the line numbers, and the first line as an error would quote it.
        return call[1] + "\n" * call[2].count("\n") + repr(call[2])

    cell, found = _SAVE.subn(quoted, "".join(lines))
    return cell.splitlines(keepends=True) if found else lines


def attach(shell: Any) -> None:
    # First, before IPython takes a line that starts with "..." or ">>>" for a pasted prompt.
    shell.input_transformers_cleanup.insert(0, as_typed)
