"""Turning pixels into what is sent to the page or stored in a notebook, as base64."""

import base64
import io
import textwrap
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib import font_manager
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

Pixels = NDArray[np.uint8]
Box = tuple[int, int, int, int]

# Patches cut on JPEG's own grid decode to the same pixels as a whole frame would.
_BLOCK = 8
_STRIP = 64
_CAPTION_CHARACTERS, _CAPTION_SIZE, _CAPTION_LINE = 108, 29, 40


def _changed_boxes(before: Pixels, after: Pixels) -> Iterator[Box]:
    """Left, top, right and bottom of each side-by-side region in which two frames differ."""
    differs = before.view(np.uint32)[..., 0] != after.view(np.uint32)[..., 0]
    height, width = differs.shape
    columns = np.flatnonzero(differs.any(axis=0))
    if not columns.size:
        return
    for run in np.split(columns, np.flatnonzero(np.diff(columns) > _STRIP) + 1):
        rows = np.flatnonzero(differs[:, run[0] : run[-1] + 1].any(axis=1))
        left, top = (int(edge[0]) // _BLOCK * _BLOCK for edge in (run, rows))
        right, bottom = ((int(edge[-1]) // _BLOCK + 1) * _BLOCK for edge in (run, rows))
        yield left, top, min(right, width), min(bottom, height)


def copy_changes(new: Pixels, kept: Pixels) -> list[Box]:
    """Bring the kept frame up to date, and say where it changed."""
    boxes = list(_changed_boxes(kept, new))
    for left, top, right, bottom in boxes:
        kept[top:bottom, left:right] = new[top:bottom, left:right]
    return boxes


def _image(pixels: Pixels) -> Image.Image:
    size = (pixels.shape[1], pixels.shape[0])
    return Image.frombuffer("RGBX", size, pixels.data, "raw", "RGBX", 0, 1)  # type: ignore[arg-type]


def _encode(image: Image.Image, **options: Any) -> str:
    stream = io.BytesIO()
    image.save(stream, **options)
    return base64.b64encode(stream.getbuffer()).decode()


def jpeg(pixels: Pixels) -> str:
    return _encode(_image(np.ascontiguousarray(pixels)), format="jpeg", quality=85, subsampling=0)


def small_png(image: Image.Image) -> str:
    """A palette makes a plot's PNG about a quarter of the size."""
    reduced = image.convert("RGB").quantize(64, Image.Quantize.FASTOCTREE)
    # The quantiser averages white with its near neighbours, which would grey the page.
    palette = np.reshape(reduced.getpalette() or [], (-1, 3))
    palette[palette.min(axis=1) > 248] = 255
    reduced.putpalette(palette.ravel().tolist())
    return _encode(reduced, format="png")


def still(pixels: Pixels, caption: str) -> str:
    """The frame with its read-out written underneath, for pages on which nothing runs."""
    paragraphs = caption.replace("**", "").splitlines()
    lines = [line for words in paragraphs for line in textwrap.wrap(words, _CAPTION_CHARACTERS)]
    height, width = pixels.shape[:2]
    page = Image.new("RGB", (width, height + _CAPTION_LINE * len(lines) + 16), "white")
    page.paste(_image(pixels))
    font = ImageFont.truetype(font_manager.findfont("DejaVu Sans"), _CAPTION_SIZE)
    for row, line in enumerate(lines):
        ImageDraw.Draw(page).text((24, height + 6 + _CAPTION_LINE * row), line, "#222222", font)
    return small_png(page)
