"""The `nimsum` command: tells the launcher where PySpark is, and becomes it."""

import os
import signal
import sys
from importlib.util import find_spec
from typing import NoReturn

from nimsum._files import LAUNCHER


def main() -> NoReturn:
    if os.name != "posix":
        _fail("this command needs Linux or macOS: on Windows, run it in WSL")
    pyspark = find_spec("pyspark")
    os.environ["NIMSUM_PYSPARK"] = os.path.dirname(pyspark.origin) if pyspark and pyspark.origin else ""
    # Python ignores these, and so would every program that nimsum starts.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    try:
        os.execvp("bash", ["bash", str(LAUNCHER), *sys.argv[1:]])
    except FileNotFoundError:
        _fail("Bash is needed: put bash on the PATH")


def _fail(message: str) -> NoReturn:
    print(f"nimsum: {message}", file=sys.stderr)
    sys.exit(4)


if __name__ == "__main__":
    main()
