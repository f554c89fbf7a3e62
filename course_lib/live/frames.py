"""What the page is sent of a frame: the tiles that changed, as runs of one colour.

Plots are mostly flat colour, so runs are about the size of a JPEG. They lose nothing, and are
several times quicker to write and to read. screen.js reads them.
"""

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]

TILE = 20
_LONGEST_RUN = TILE * TILE // 2


def _bands(pixels: Pixels) -> NDArray[np.uint64]:
    """A view as rows of tiles, with two pixels to a number, which halves the comparisons."""
    return pixels.reshape(len(pixels) // TILE, TILE, -1).view(np.uint64)


def _tiles(pixels: Pixels) -> NDArray[np.uint64]:
    """A view in which `[row, column]` is one tile."""
    return _bands(pixels).reshape(len(pixels) // TILE, TILE, -1, TILE // 2).swapaxes(1, 2)


def _runs(colours: NDArray[np.uint32]) -> bytes:
    """Four bytes a run: red, green, blue and length."""
    is_start = np.empty(len(colours), bool)
    np.not_equal(colours[1:], colours[:-1], out=is_start[1:])
    is_start[::_LONGEST_RUN] = True
    starts = np.flatnonzero(is_start)
    runs = colours[starts].view(np.uint8)
    runs[3::4] = np.diff(starts, append=len(colours))
    return runs.tobytes()


def take_changes(new: Pixels, kept: Pixels) -> tuple[list[int], bytes]:
    """Update `kept`. Gives the changed tiles' numbers, in reading order, and their pixels' runs."""
    differs = (_bands(new) != _bands(kept)).any(axis=1)
    changed = differs.reshape(len(differs), -1, TILE // 2).any(axis=2)
    fresh = _tiles(kept)[changed] = _tiles(new)[changed]
    return np.flatnonzero(changed).tolist(), _runs(fresh.ravel().view(np.uint32))


def whole(pixels: Pixels) -> tuple[list[int], bytes]:
    """Every tile, for a page that has none yet."""
    return take_changes(pixels, np.zeros_like(pixels))
