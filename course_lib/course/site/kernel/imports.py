"""Fetches a library at the moment it is first imported, from wherever that happens.

Pyodide's own loader is asynchronous, so it can serve only the imports written in a cell.
"""

import importlib
import io
import json
import os
import sys
import sysconfig
import traceback
import zipfile
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

INDEX = "packages.json"
_SITE_PACKAGES = sysconfig.get_path("purelib")


class Fetcher:
    """The last finder on `sys.meta_path`, so it is asked only for what is missing."""

    def __init__(self, index: dict[str, Any], address: str) -> None:
        self._index, self._address = index, address
        self._owners = {top: name for name, entry in index.items() for top in entry["imports"]}

    def find_spec(self, module: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        name = self._owners.get(module)
        if not name or self._index[name]["is_loaded"] or self._is_optional(name):
            return None
        for need in self._index[name]["links"]:
            self._load(need)
        self._load(name)
        importlib.invalidate_caches()
        return PathFinder.find_spec(module)

    def _is_optional(self, name: str) -> bool:
        """Whether a library is only looking, as pandas does for pyarrow while it is imported."""
        for frame, _ in traceback.walk_stack(None):
            if frame.f_code.co_name == "<module>":
                importer = frame.f_globals.get("__name__", "").partition(".")[0]
                if importer in self._owners:
                    return name not in self._index[self._owners[importer]]["needs"]
                return importer in sys.stdlib_module_names
        return False

    def _load(self, name: str) -> None:
        entry = self._index[name]
        if entry["is_loaded"]:
            return
        with zipfile.ZipFile(io.BytesIO(_download(name, self._address + entry["file"]))) as archive:
            for member in sorted(archive.namelist()):  # libssl needs libcrypto.
                file = member.rpartition("/")[2]
                if file.startswith("lib") and file.endswith(".so") and ".cpython" not in file:
                    _link(file, archive.read(member))
                else:
                    archive.extract(member, _SITE_PACKAGES)
        entry["is_loaded"] = True


def _download(name: str, address: str) -> bytes:
    from js import XMLHttpRequest
    from pyodide.ffi import JsException

    request = XMLHttpRequest.new()
    request.open("GET", address, False)
    request.responseType = "arraybuffer"
    try:
        request.send()
    except JsException:
        request.abort()
    if request.status != 200:
        raise ConnectionError(
            f"This cell needs {name}, which could not be downloaded. Check your connection and "
            "run the cell again. If it still fails, reload the page: your work is kept."
        )
    return request.response.to_bytes()


def _link(name: str, content: bytes) -> None:
    """Load a shared library under the name that extension modules ask for.

    `_module` is private to Pyodide, whose public loader cannot be waited for in an import.
    """
    import pyodide_js
    from js import Object
    from pyodide.ffi import to_js

    files = {"findObject": lambda *_: True, "readFile": lambda *_: to_js(content)}
    flags = to_js({"nodelete": True, "fs": files}, dict_converter=Object.fromEntries)
    pyodide_js._module.loadDynamicLibrary(name, flags)


def attach() -> None:
    from js import location

    live = location.href.rpartition("/extensions/")[0]  # The worker's script is in an extension.
    index = json.loads(Path(__file__).with_name(INDEX).read_bytes())
    sys.meta_path.append(Fetcher(index, f"{live}/{os.environ['LM_COURSE_PACKAGES']}/"))
