"""The tinted boxes in which the course speaks to a student."""

import mistune

_NOTE_COLOUR = "0, 114, 178"

_markdown = mistune.create_markdown(escape=True)


def to_html(markdown: str) -> str:
    return str(_markdown(markdown)).strip()


def inline_html(markdown: str) -> str:
    # The leading letter keeps "1. " or "- " from starting a list.
    return to_html(f"x {markdown}").removeprefix("<p>x ").removesuffix("</p>")


def card(html: str, colour: str = _NOTE_COLOUR) -> str:
    """Styled inline and translucent, so that it suits both themes and untrusted notebooks."""
    style = (
        f"border-left: 4px solid rgb({colour}); background-color: rgba({colour}, 0.09); "
        "padding: 10px 14px; max-width: 820px; line-height: 1.5"
    )
    return f'<div style="{style}">{html}</div>'


def fold(summary: str, html: str) -> str:
    return f'<details><summary style="cursor: pointer">{summary}</summary>{html}</details>'
