"""Pyodide's own files, each checked: from a local copy, or downloaded once into a cache."""

import json
from pathlib import Path
from typing import Any

import pooch
from packaging.utils import canonicalize_name

from course_lib.errors import CourseError

VERSION = "0.27.7"
LOCK = "pyodide-lock.json"
RUNTIME_ADDRESS = f"https://cdn.jsdelivr.net/npm/pyodide@{VERSION}"
PACKAGES_ADDRESS = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full"
LOCK_SHA256 = "9c45b916001a750f4102fc287494f3eab215909c7535c626a20db80fd6333e2c"
# The lock has the checksum of every package, but none of these.
RUNTIME = {
    "pyodide.js": "b4cb23a53aba19c221659b9fb40a2f18281d685691dc06647fb0afd0681baf98",
    "pyodide.asm.js": "6b4c90de5b7172873f04f21884d0e9d2274e305fe32116558fe3e4fbe3618d51",
    "pyodide.asm.wasm": "a50dd1843f805a0b7c45b61037ee0d7b26dfe85efe0e18ef95a34ad24e401f5f",
    "python_stdlib.zip": "16611534726e5d8ac2bd8f926410b2dcb8d6f49aa24913463533b457a2115c16",
}
_TIMEOUT_SECONDS = 30


class Pyodide:
    def __init__(self, copy: Path | None = None) -> None:
        self._copy = copy
        path = self._local(LOCK) if copy else _download(RUNTIME_ADDRESS, LOCK, LOCK_SHA256)
        try:
            lock = json.loads(path.read_bytes())
            self.info, packages = lock["info"], lock["packages"]
            found = self.info["version"]
        except (ValueError, LookupError, TypeError) as error:
            raise CourseError(f"{path} is not a lock file of Pyodide {VERSION}.") from error
        if found != VERSION:
            raise CourseError(f"{copy} holds Pyodide {found}. The course needs {VERSION}.")
        self.packages: dict[str, Any] = {canonicalize_name(n): p for n, p in packages.items()}

    def runtime(self) -> list[Path]:
        return [self._get(RUNTIME_ADDRESS, name, sha256) for name, sha256 in RUNTIME.items()]

    def package(self, name: str) -> Path:
        entry = self.packages[name]
        return self._get(PACKAGES_ADDRESS, entry["file_name"], entry["sha256"])

    def _get(self, address: str, name: str, sha256: str) -> Path:
        if not self._copy:
            return _download(address, name, sha256)
        path = self._local(name)
        if pooch.file_hash(path) != sha256:
            raise CourseError(
                f"{path} is damaged, or is not from Pyodide {VERSION}: its checksum is wrong. "
                "Copy it again."
            )
        return path

    def _local(self, name: str) -> Path:
        path = Path(self._copy or "", name)
        if not path.is_file():
            raise CourseError(
                f"There is no {name} in {self._copy}. --pyodide takes the folder that "
                f"pyodide-{VERSION}.tar.bz2, from Pyodide's releases, unpacks to."
            )
        return path


def cache_folder() -> Path:
    return Path(pooch.os_cache("lm-course"), f"pyodide-{VERSION}")


def _download(address: str, name: str, sha256: str) -> Path:
    pooch.get_logger().setLevel("WARNING")
    if not (cache_folder() / name).exists():
        print(f"Downloading {name}", flush=True)
    downloader = pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS)
    try:
        url = f"{address}/{name}"
        return Path(pooch.retrieve(url, sha256, name, cache_folder(), downloader=downloader))
    except (OSError, ValueError) as error:
        cause = error if isinstance(error, OSError) else "it arrived with the wrong checksum"
        raise CourseError(
            f"Could not download {url}: {cause}\nNothing was changed. Try again, which fetches "
            f"only what is missing, or name a copy of Pyodide {VERSION} with --pyodide DIR."
        ) from error
