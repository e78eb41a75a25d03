"""The keywords that decide which games there are, with their files as they are now."""

from __future__ import annotations

import base64
import os
import time
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from nimsum._keywords import Files, limit

# The coarsest clock of a file system, with a margin.
_SETTLING_SECONDS = 3


class UserFile(NamedTuple):
    name: str
    path: str
    content: bytes

    def as_json(self) -> dict[str, str]:
        return {"name": self.name, "path": self.path, "base64": base64.b64encode(self.content).decode()}


class Rules(NamedTuple):
    """Equal rules have the same games, and so share their tables."""

    game: tuple[UserFile, ...]
    graph: tuple[UserFile, ...]
    max_table: int | None
    max_positions: int | None

    @staticmethod
    def of(game: Files | None, graph: Files | None, max_table: int | None, max_positions: int | None) -> Rules:
        return Rules(
            _read_all("game", game),
            _read_all("graph", graph),
            limit("max_table", max_table),
            limit("max_positions", max_positions),
        )

    def as_json(self) -> dict[str, Any]:
        return {
            **self._asdict(),
            "game": [file.as_json() for file in self.game],
            "graph": [file.as_json() for file in self.graph],
        }


def _read_all(keyword: str, files: Files | None) -> tuple[UserFile, ...]:
    if files is None:
        return ()
    if not isinstance(files, Mapping) or not all(isinstance(name, str) and name.strip() for name in files):
        raise TypeError(f"{keyword} is {files!r}; expected a dict from name to file, as in {{'NAME': 'FILE'}}")
    return tuple(UserFile(name.strip(), os.fsdecode(path), _read(keyword, path)) for name, path in files.items())


def _read(keyword: str, path: str | os.PathLike[str]) -> bytes:
    if not os.path.isfile(path):
        raise FileNotFoundError(f"{keyword}: {os.fsdecode(path)} is not a file that can be read")
    status = os.stat(path)
    # A file that has just changed may change again, and keep its size and times.
    if time.time() - status.st_ctime < _SETTLING_SECONDS:
        return Path(path).read_bytes()
    version = status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return _read_settled(os.fspath(path), version)


@lru_cache(maxsize=16)
def _read_settled(path: str, version: tuple[int, ...]) -> bytes:
    return Path(path).read_bytes()
