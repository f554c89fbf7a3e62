"""The pictures that a notebook stores, as base64 PNG."""

import base64
import io
import textwrap

import numpy as np
from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont

from course_lib.live.frames import Pixels

_CAPTION_CHARACTERS, _CAPTION_SIZE, _CAPTION_LINE = 108, 29, 40


def small_png(image: Image.Image) -> str:
    """A palette makes a plot's PNG about a quarter of the size."""
    reduced = image.convert("RGB").quantize(64, Image.Quantize.FASTOCTREE)
    # The quantiser averages white with its near neighbours, which would grey the page.
    palette = np.reshape(reduced.getpalette() or [], (-1, 3))
    palette[palette.min(axis=1) > 248] = 255
    reduced.putpalette(palette.ravel().tolist())
    stream = io.BytesIO()
    reduced.save(stream, format="png")
    return base64.b64encode(stream.getbuffer()).decode()


def still(pixels: Pixels, caption: str) -> str:
    """The frame with its read-out written underneath, for pages on which nothing runs."""
    paragraphs = caption.replace("**", "").splitlines()
    lines = [line for words in paragraphs for line in textwrap.wrap(words, _CAPTION_CHARACTERS)]
    height, width = pixels.shape[:2]
    page = Image.new("RGB", (width, height + _CAPTION_LINE * len(lines) + 16), "white")
    page.paste(Image.fromarray(pixels))
    font = ImageFont.truetype(font_manager.findfont("DejaVu Sans"), _CAPTION_SIZE)
    for row, line in enumerate(lines):
        ImageDraw.Draw(page).text((24, height + 6 + _CAPTION_LINE * row), line, "#222222", font)
    return small_png(page)
