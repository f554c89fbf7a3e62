"""Bringing a file from the browser's computer to Python's, a piece at a time."""

import re
import shutil
import tempfile
from itertools import count
from pathlib import Path
from typing import IO, Any

import anywidget
import traitlets

from course_lib.jupyter.cards import card
from course_lib.jupyter.lifetime import close_on_rerun, close_widget
from course_lib.jupyter.saving import live_bundle
from course_lib.own_data.reader.grid import MOST_BYTES

FOLDER = Path("uploads")
# Jupyter drops the connection on a message of more than 10 MB.
PIECE_BYTES = 2_000_000
_STILL = "Run this cell to get a button for uploading a file."


def store(content: IO[bytes], name: str, folder: Path) -> Path:
    """Under the file's own name, or a numbered one if that is taken."""
    safe = Path(re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", name).strip(". ") or "table")
    folder.mkdir(exist_ok=True)
    for copy in count(1):
        path = folder / (safe.name if copy == 1 else f"{safe.stem}-{copy}{safe.suffix}")
        try:
            file = path.open("xb")
        except FileExistsError:
            continue
        try:
            with file:
                shutil.copyfileobj(content, file)
        except OSError:
            path.unlink()  # Part of a table could pass for the whole.
            raise
        break
    return path


class UploadBox(anywidget.AnyWidget):
    """Answers each piece with the bytes received so far, a line of code, or a problem."""

    _esm = Path(__file__).with_name("upload.js").read_text("utf-8")
    most_bytes = traitlets.Int(MOST_BYTES).tag(sync=True)
    piece_bytes = traitlets.Int(PIECE_BYTES).tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self._upload: str | None = None
        self._received: IO[bytes] | None = None
        self.on_msg(self._on_piece)

    def _on_piece(self, _: Any, piece: dict[str, Any], buffers: list[Any]) -> None:
        try:
            reply = self._take(piece, b"".join(buffers))
        except OSError as error:
            self._discard()
            reply = {"problem": f"It could not be saved ({error.strerror}). Nothing was kept."}
        self.send({"upload": piece["upload"], **reply})

    def _take(self, piece: dict[str, Any], content: bytes) -> dict[str, Any]:
        if piece["start"] == 0:
            self._discard()
            self._upload, self._received = piece["upload"], tempfile.TemporaryFile()  # noqa: SIM115
        file = self._received
        if file is None or (piece["upload"], piece["start"]) != (self._upload, file.tell()):
            return {"problem": "The upload was interrupted. Choose the file again."}
        file.write(content)
        if file.tell() < piece["size"]:
            return {"received": file.tell()}
        file.seek(0)
        path = store(file, piece["name"], FOLDER)
        self._discard()
        return {"code": f"data = cl.read_table({path.as_posix()!r})"}

    def _discard(self) -> None:
        if self._received:
            self._received.close()
        self._received = None

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return live_bundle(self.model_id, {"text/plain": _STILL, "text/html": card(_STILL)}, {})


def upload_box() -> UploadBox:
    """A button that copies a file into `uploads`, beside the notebook. It never overwrites."""
    box = UploadBox()
    close_on_rerun(lambda: close_widget(box))
    return box
