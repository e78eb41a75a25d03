"""The files that the wheel holds beside the Python code, laid out as in the release archive."""

from pathlib import Path

_HOME = Path(__file__).resolve().parent

JAR: Path = _HOME / "lib" / "nimsum.jar"
LAUNCHER: Path = _HOME / "jobs" / "nimsum"
