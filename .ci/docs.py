"""For .ci/checks/docs, whose first lines say how a page writes its examples.

usage: docs.py links PAGE... | docs.py examples PAGE...
"""

import difflib
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

FENCED = re.compile(r"^```.*?^```$", re.M | re.S)
EXAMPLE = re.compile(r"^```sh\n(.*?)^```\n(?:\n*```text\n(.*?)^```$)?", re.M | re.S)
LINK = re.compile(r"\]\(([^)\s]+)\)")
WILDCARD = "..."
# These depend on how CI starts Java, and on which job is the first on a machine.
NOISE = re.compile(r"^(NOTE: Picked up JDK_JAVA_OPTIONS|nimsum: preparing a class-data archive).*\n", re.M)


def line_number(match: re.Match[str]) -> int:
    return match.string.count("\n", 0, match.start()) + 1


def prose(page: Path) -> str:
    """The page with its code blocks blanked, so that each line keeps its number."""
    return FENCED.sub(lambda block: "\n" * block[0].count("\n"), page.read_text("utf-8"))


def anchors(page: Path) -> set[str]:
    """The names that GitHub gives to the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    names = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    return {*names, *(f"{name}-{repeat}" for name in names for repeat in range(1, names.count(name)))}


def dead_links(page: Path) -> Iterator[str]:
    for link in LINK.finditer(prose(page)):
        if "://" in link[1]:
            continue
        path, _, anchor = link[1].partition("#")
        target = page.parent / path if path else page
        if not target.exists():
            yield f"{page}:{line_number(link)}: the link {link[1]} leads to no file"
        elif anchor and not (target.suffix == ".md" and anchor in anchors(target)):
            yield f"{page}:{line_number(link)}: the link {link[1]} leads to no heading"


@dataclass
class Example:
    line: int
    commands: str
    shown: str | None

    def script(self) -> str:
        """The commands, with all that they print in a file named after the line."""
        commands = self.commands.replace("mvn verify\n", ":\n")  # CI has a step of its own for that.
        commands = re.sub(r" +# exit (\d)$", r" && status=0 || status=$?; expect_exit \1", commands, flags=re.M)
        return f"{{\n{commands}}} &>../{self.line}.printed\n"


def pattern(shown: str) -> str:
    if shown.strip() == WILDCARD:
        return r"(?:.*\n)*?"
    return ".*".join(map(re.escape, shown.rstrip().split(WILDCARD))) + r" *\n"


def differences(shown: str, printed: str) -> str:
    """Nothing if the page shows what was printed, and otherwise a diff."""
    lines = shown.splitlines()
    if re.fullmatch("".join(map(pattern, lines)), printed):
        return ""

    # What a wildcard stands for would distract from the fault, so the diff has the wildcard on both sides.
    def as_shown(line: str) -> str:
        fitting = (one for one in lines if one.strip() != WILDCARD and re.fullmatch(pattern(one), line + "\n"))
        return next(fitting, line)

    found = [as_shown(line) for line in printed.splitlines()]
    for _, start, end, first, last in reversed(difflib.SequenceMatcher(None, lines, found).get_opcodes()):
        if lines[start:end] == [WILDCARD]:
            found[first:last] = [WILDCARD]
    return "\n".join(difflib.unified_diff(lines, found, "shown", "printed", lineterm=""))


def wrong_examples(page: Path) -> Iterator[str]:
    examples = [Example(line_number(found), found[1], found[2]) for found in EXAMPLE.finditer(page.read_text("utf-8"))]
    if not examples:
        return
    with tempfile.TemporaryDirectory() as scratch:
        root, script = Path(scratch, "root"), Path(scratch, "script")
        root.mkdir()
        for name in "conf", "jobs", "sample-data", "target":
            (root / name).symlink_to(Path(name).resolve())
        script.write_text(
            'expect_exit() { ((status == $1)) || { echo "(exit $status, not $1)"; exit 1; }; }\n'
            + "".join(example.script() for example in examples),
            "utf-8",
        )
        failed = subprocess.call(["bash", "-e", script], cwd=root, stdin=subprocess.DEVNULL)
        started = [example for example in examples if Path(scratch, f"{example.line}.printed").exists()]
        if not started:
            yield f"{page}: the first example is no valid script"
        for example in started:
            printed = NOISE.sub("", Path(scratch, f"{example.line}.printed").read_text("utf-8"))
            if failed and example is started[-1]:
                yield f"{page}:{example.line}: the script failed in this example\n{example.commands}\n{printed}"
            elif example.shown is not None and (diff := differences(example.shown, printed)):
                yield f"{page}:{example.line}: this example prints something else\n{example.commands}\n{diff}\n"


def main(check: str, *pages: str) -> None:
    find_faults = {"links": dead_links, "examples": wrong_examples}[check]
    faults = [fault for page in pages for fault in find_faults(Path(page))]
    if faults:
        sys.exit("\n".join(faults))
    print(f"ok: the {check} of {pages[0] if len(pages) == 1 else f'{len(pages)} pages'}")


main(*sys.argv[1:])
