"""The one Java process that answers `nimsum.solve`. PythonServer.java is the other side."""

from __future__ import annotations

import atexit
import json
import os
import select
import subprocess
import sys
import threading
from typing import IO, Any, cast

from nimsum._files import LAUNCHER
from nimsum._rules import Rules

_MOST_RULES = 16
_READ_BYTES = 1 << 16
_LAST_WORDS_BYTES = 2000


class _Process:
    """Has no thread of its own, which a fork would lose. It serves one caller at a time."""

    def __init__(self, is_roomy: bool) -> None:
        if os.name != "posix":
            raise RuntimeError("nimsum.solve needs Linux or macOS: on Windows, run it in WSL")
        self.is_roomy = is_roomy
        # Whether it owes no line. So an interrupted call is noticed, even if its clean-up was interrupted too.
        self._is_idle = False
        self._last_words = b""
        # The rules that it knows, with their slots; the last was used last.
        self._slots: dict[Rules, int] = {}
        options = (
            f"-Xms32m -Xmn16m {'-XX:MaxRAMPercentage=50' if is_roomy else '-Xmx1g'} -XX:-UsePerfData"
            f" -Dnimsum.python.pid={os.getpid()} {os.environ.get('JDK_JAVA_OPTIONS', '')}"
        )
        try:
            self._child = subprocess.Popen(
                ["bash", str(LAUNCHER), "solve"],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env={**os.environ, "JDK_JAVA_OPTIONS": options},
                # Ctrl-C in a terminal or notebook goes to the whole process group.
                start_new_session=True,
            )
        except FileNotFoundError:
            raise RuntimeError("Bash is needed: put bash on the PATH") from None
        self._pipes = cast("list[IO[bytes]]", [self._child.stdin, self._child.stdout, self._child.stderr])
        self._requests, self._answers, self._notes = (pipe.fileno() for pipe in self._pipes)
        self._poll = select.poll()
        self._poll.register(self._answers, select.POLLIN)
        self._poll.register(self._notes, select.POLLIN)

    def wait_until_ready(self) -> None:
        """The JVM may print before nimsum does."""
        while b"ready" not in (lines := self._read_line(shows_notes=False)).splitlines():
            self._last_words += lines
        self._is_idle = True

    def is_usable(self) -> bool:
        return self._is_idle and self._child.poll() is None

    def ask(self, rules: Rules, fields: str) -> Any:
        self._is_idle = False
        self._last_words = b""
        slot = self._slots.pop(rules, None)
        new_rules = ""
        if slot is None:
            free = set(range(_MOST_RULES)).difference(self._slots.values())
            slot = min(free) if free else self._slots.pop(next(iter(self._slots)))
            new_rules = json.dumps(rules.as_json())[1:-1] + ","
        self._write(f'{{"slot":{slot},{new_rules}{fields}}}'.encode())
        line = self._read_line(shows_notes=True)
        try:
            answer = json.loads(line)
        except ValueError:
            raise RuntimeError(f"nimsum's Java process printed what is no answer: {bytes(line[:200])!r}") from None
        if "cells" in answer or not new_rules:
            self._slots[rules] = slot
        self._is_idle = True
        return answer

    def _write(self, request: bytes) -> None:
        """It reads a whole request before it prints, so this cannot block for good."""
        rest = memoryview(request)
        try:
            while rest:
                rest = rest[os.write(self._requests, rest) :]
        except BrokenPipeError:
            pass  # Reading tells why it has ended.

    def _read_line(self, shows_notes: bool) -> bytearray:
        line = bytearray()
        while not line.endswith(b"\n"):
            for pipe, _ in self._poll.poll():
                data = os.read(pipe, _READ_BYTES)
                if pipe == self._notes:
                    self._note(data, shows_notes)
                elif data:
                    line += data
                else:
                    raise self._failure()
        return line

    def _note(self, data: bytes, is_shown: bool) -> None:
        """Progress, warnings, and what rule files print. A notebook shows only `sys.stderr`."""
        if not data:
            self._poll.unregister(self._notes)
        self._last_words = (self._last_words + data)[-_LAST_WORDS_BYTES:]
        if is_shown and sys.stderr:
            sys.stderr.write(data.decode(errors="replace"))

    def _failure(self) -> RuntimeError:
        code = self._child.wait()
        while any(pipe == self._notes for pipe, _ in self._poll.poll(0)):
            self._note(os.read(self._notes, _READ_BYTES), False)
        lines = self._last_words.decode(errors="replace").splitlines()
        words = "\n".join(line for line in lines if "Picked up J" not in line)
        if code > 0 and lines and lines[-1].startswith("nimsum: "):
            return RuntimeError(lines[-1].removeprefix("nimsum: "))
        how = f"was killed by signal {-code}" if code < 0 else f"ended with exit code {code}"
        return RuntimeError(f"nimsum's Java process {how}; the next call starts another\n{words}".strip())

    def kill(self) -> None:
        self._is_idle = False
        self._child.kill()
        self._child.wait()

    def close(self) -> None:
        for pipe in self._pipes:
            pipe.close()

    def disown(self) -> None:
        """After a fork, it is the parent's. An exit code keeps `Popen` from waiting for it, or warning."""
        self._child.returncode = 0
        self.close()


_process: _Process | None = None
_in_use = threading.Lock()
# A fork in the middle of `Popen` would keep its pipes open, and so block it.
_starting = threading.RLock()


def ask(rules: Rules, fields: str) -> Any:
    """The answer to a request, which has these fields of a JSON object."""
    global _process
    needs_room = rules.max_table is not None or rules.max_positions is not None
    with _in_use:
        try:
            if _process is None or not _process.is_usable() or needs_room > _process.is_roomy:
                _discard()
                with _starting:
                    _process = _Process(needs_room)
                _process.wait_until_ready()
            return _process.ask(rules, fields)
        except BaseException:
            # It may be deep in a search that nobody wants any more.
            _discard()
            raise


def _discard() -> None:
    global _process
    if _process is not None:
        _process.kill()
        _process.close()
        _process = None


@atexit.register
def _end() -> None:
    # A daemon thread may be reading its pipes, so they stay open.
    if (process := _process) is not None:
        process.kill()


def _start_afresh() -> None:
    global _process, _in_use, _starting
    if _process is not None:
        _process.disown()
    _process, _in_use, _starting = None, threading.Lock(), threading.RLock()


if os.name == "posix":
    os.register_at_fork(
        before=lambda: _starting.acquire(), after_in_parent=lambda: _starting.release(), after_in_child=_start_afresh
    )
