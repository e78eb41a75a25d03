"""The build backend (PEP 517). Maven makes the jar, so building needs no other Python package."""

from __future__ import annotations

import base64
import hashlib
import io
import re
import shutil
import subprocess
import tarfile
import tempfile
import zipfile
from pathlib import Path
from typing import NoReturn
from xml.etree import ElementTree

PACKAGE = Path(__file__).resolve().with_name("nimsum")
ROOT = PACKAGE.parent.parent.parent.parent

JAR_SOURCES = ("pom.xml", ".mvn", "src/main/java", "src/main/resources")
LAUNCHER_FILES = ("jobs/nimsum", "jobs/jvm.options")
LICENCES = ("LICENSE", "src/main/resources/META-INF/licenses")
TAG = "py3-none-any"

Files = dict[str, bytes]


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    # Built from nothing in a folder of its own, the jar holds nothing that an earlier build left.
    with tempfile.TemporaryDirectory(prefix="nimsum-build-") as folder:
        return pack_wheel(_build_jar(Path(folder)), wheel_directory)


def prepare_metadata_for_build_wheel(metadata_directory: str, config_settings: object = None) -> str:
    _write(_dist_info(), Path(metadata_directory))
    return f"{_release()}.dist-info"


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    """Packs the part of the checkout from which the wheel is built."""
    files = _read(*JAR_SOURCES, *LAUNCHER_FILES, *LICENCES, "README.md", "pyproject.toml")
    files |= _read("src/main/python/nimsum_build.py")
    files |= {f"src/main/python/{name}": content for name, content in _python_code().items()}
    files["PKG-INFO"] = _metadata()
    sdist = Path(sdist_directory, f"{_release()}.tar.gz")
    with tarfile.open(sdist, "w:gz") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(f"{_release()}/{name}")
            entry.size, entry.mode = len(content), _mode(content)
            archive.addfile(entry, io.BytesIO(content))
    return sdist.name


def build_editable(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    _fail("an editable install would not follow changes to the Java code: install without -e")


def pack_wheel(jar: Path | str, wheel_directory: str) -> str:
    """Writes the wheel around that jar, and returns its name."""
    files = _python_code() | {f"nimsum/{name}": content for name, content in _read(*LAUNCHER_FILES).items()}
    files["nimsum/lib/nimsum.jar"] = Path(jar).read_bytes()
    files |= _dist_info()
    record = f"{_release()}.dist-info/RECORD"
    lines = [f"{name},sha256={_digest(content)},{len(content)}\n" for name, content in files.items()]
    files[record] = "".join([*lines, f"{record},,\n"]).encode()
    wheel = Path(wheel_directory, f"{_release()}-{TAG}.whl")
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100000 | _mode(content)) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return wheel.name


def _build_jar(folder: Path) -> Path:
    maven = shutil.which("mvn") or _fail("building needs Maven 3.8 or newer: put mvn on the PATH")
    _write(_read(*JAR_SOURCES), folder)
    skips = ("-Dmaven.test.skip", "-Dmdep.skip", "-Dassembly.skipAssembly")
    build = _run(folder, maven, "-q", "-B", "package", *skips)
    if build.returncode != 0:
        # Away from .mvn, whose options an old Java refuses.
        _fail(_unfit_tool(_run(folder.parent, maven, "-B", "-v").stdout) or f"the build failed:\n{build.stdout}")
    return folder / "target" / "nimsum.jar"


def _unfit_tool(about_maven: str) -> str | None:
    """Tells from what `mvn -v` prints whether Maven, or the Java that it runs on, cannot build nimsum."""
    maven = re.search(r"Apache Maven (\d+)\.(\d+)", about_maven)
    if maven and (int(maven[1]), int(maven[2])) < (3, 8):
        return f"building needs Maven 3.8 or newer, and this is {maven[0]}"
    java = re.search(r"Java version: (\d+).*runtime: (.*)", about_maven)
    if not (java and int(java[1]) >= 17 and Path(java[2], "bin", "javac").exists()):
        found = about_maven.strip()
        return f"building needs a JDK of Java 17 or newer: install one, or set JAVA_HOME to it. Maven says:\n{found}"
    return None


def _dist_info() -> Files:
    files = {
        "METADATA": _metadata(),
        "WHEEL": f"Wheel-Version: 1.0\nGenerator: nimsum_build\nRoot-Is-Purelib: true\nTag: {TAG}\n".encode(),
        "entry_points.txt": b"[console_scripts]\nnimsum = nimsum.__main__:main\n",
        **{f"licenses/{name}": content for name, content in _read(*LICENCES).items()},
    }
    return {f"{_release()}.dist-info/{name}": content for name, content in files.items()}


def _metadata() -> bytes:
    fields = [
        "Metadata-Version: 2.4",
        "Name: nimsum",
        f"Version: {_version()}",
        f"Summary: {_from_pom('description')}",
        f"License: {_from_pom('licenses/license/name')}",
        *(f"License-File: {name}" for name in _read(*LICENCES)),
        "Classifier: Typing :: Typed",
        "Requires-Python: >=3.9",
        # Only an extra, since pyspark would overwrite a client of the same name, such as Databricks'.
        "Provides-Extra: spark",
        'Requires-Dist: pyspark>=3.5,<5; extra == "spark"',
        "Description-Content-Type: text/markdown",
    ]
    return "\n".join(fields).encode() + b"\n\n" + (ROOT / "README.md").read_bytes()


def _release() -> str:
    return f"nimsum-{_version()}"


def _version() -> str:
    return _from_pom("version").replace("-SNAPSHOT", ".dev0")


def _from_pom(path: str) -> str:
    if not (ROOT / "pom.xml").is_file():
        _fail("src/main/python was copied out of its checkout, as pip before 21.3 does: install the checkout's root")
    value = ElementTree.parse(ROOT / "pom.xml").findtext(path, namespaces={"": "http://maven.apache.org/POM/4.0.0"})
    return value or _fail(f"pom.xml has no {path}")


def _python_code() -> Files:
    paths = [*sorted(PACKAGE.rglob("*.py")), PACKAGE / "py.typed"]
    return {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}


def _read(*names: str) -> Files:
    """Those files of the checkout, and all that are in those folders."""
    paths = [path for name in names for path in (ROOT / name, *sorted((ROOT / name).rglob("*")))]
    return {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths if not path.is_dir()}


def _write(files: Files, folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _mode(content: bytes) -> int:
    return 0o755 if content.startswith(b"#!") else 0o644


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")


def _run(folder: Path, *command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace")


def _fail(message: str) -> NoReturn:
    raise SystemExit(f"nimsum: {message}")
