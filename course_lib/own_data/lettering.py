"""A student's own words in a plot, where room is short and the font lacks some alphabets."""

from itertools import accumulate

from matplotlib import font_manager


def fitting(words: str, points: float, room: float) -> str:
    """As much as fits in `room` pixels, at 100 to the inch. Empty if the font lacks a letter."""
    font = font_manager.get_font(font_manager.findfont(font_manager.FontProperties()))
    words = " ".join(words.split())
    if not all(font.get_char_index(ord(letter)) for letter in words):
        return ""
    font.set_size(points, 100)
    dots, *widths = (font.load_char(ord(c)).linearHoriAdvance / 2**16 for c in f"…{words}")
    if sum(widths) <= room:
        return words
    return words[: sum(end + dots <= room for end in accumulate(widths))] + "…"
