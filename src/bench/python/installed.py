"""Lets a benchmark import nimsum as pip would have installed it."""

import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

HOME = Path(__file__).resolve().parents[3]


@contextmanager
def installed_nimsum() -> Iterator[None]:
    sys.path.insert(0, str(HOME / "src/main/python"))
    from nimsum_build import pack_wheel

    with tempfile.TemporaryDirectory() as folder:
        with zipfile.ZipFile(Path(folder, pack_wheel(HOME / "target/nimsum.jar", folder))) as wheel:
            wheel.extractall(folder)
        sys.path[0] = folder
        yield
