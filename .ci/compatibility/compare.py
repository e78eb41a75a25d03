"""Runs each line of `commands` on a release and on this checkout, and compares what they give.

usage: compare.py COMMIT ITS-BUILT-TREE MORE-CLASS-PATH SCRATCH

Rows must be equal. Summaries, reports and help may gain fields, files and options. Wording, timings,
the names of part files and the bytes of Parquet are free.
"""

import gzip
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pyarrow.parquet

HERE = Path(__file__).resolve().parent
COMMIT, RELEASE, MORE_CLASSES, SCRATCH = sys.argv[1:]

FREE_FIELDS = re.compile(r"run_id|engine|error|message|detail|why|.*seconds|.*_at|bytes")
RUN_TAG = re.compile(r"\d{8}T\d{9}Z-\w+")
OPENED = """java.lang java.lang.invoke java.io java.net java.nio java.util java.util.concurrent
    sun.nio.ch sun.util.calendar"""
SETTINGS = {
    "java.security.manager": "allow",
    "org.apache.logging.log4j.level": "OFF",
    "spark.master": "local[2]",
    "spark.ui.enabled": "false",
    "spark.sql.catalog.lake": "org.apache.iceberg.spark.SparkCatalog",
    "spark.sql.catalog.lake.type": "hadoop",
    "spark.sql.catalog.lake.warehouse": "lake",
}


class Side:
    """One build of nimsum, running in a folder of its own."""

    def __init__(self, name: str, tree: str | Path) -> None:
        self.folder = Path(SCRATCH).resolve() / name
        shutil.copytree(HERE / "in", self.folder / "in")
        (self.folder / "release").symlink_to(RELEASE)
        self.host = subprocess.Popen(
            ["java", "-Xmx1g", "-XX:+UseSerialGC"]
            + [f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in OPENED.split()]
            + [f"-D{key}={value}" for key, value in SETTINGS.items()]
            + ["-cp", f"{tree}/target/spark/jars/*:{tree}/target/nimsum.jar:{MORE_CLASSES}", "Host"],
            cwd=self.folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def start(self, words: list[str]) -> None:
        stdin = os.devnull
        if "<" in words:
            *words, _, stdin = words
        print(stdin, *words, sep="\t", file=self.host.stdin, flush=True)

    def finish(self, words: list[str]) -> dict[str, object]:
        """All that the command gave and that must stay."""
        assert self.host.stdout
        result: dict[str, object] = {"exit code": int(self.host.stdout.readline())}
        if result["exit code"] in (0, 3):
            result["stdout"] = printed(words, (self.folder / "stdout").read_bytes().decode())
        for option, path in zip(words, words[1:]):
            if option in ("--output", "--rejects", "--summary", "--plot") and path != "-":
                for found in self.folder.glob(path + "*"):
                    result[found.name] = self.content(found)
        return result

    def folder_content(self, folder: Path) -> dict[str, object]:
        """How rows are dealt to part files is free, so they are sorted."""
        rows, others = [], {}
        for path in folder.rglob("*"):
            name = path.relative_to(folder)
            if path.name.startswith("part-"):
                columns, its_rows = self.content(path)
                rows += [[str(name.parent), path.suffixes, columns, row] for row in its_rows]
            elif path.is_file():
                others[RUN_TAG.sub("TAG", str(name))] = self.content(path)
        return {"rows": sorted(rows, key=str), **others}

    def content(self, path: Path) -> Any:
        if path.is_dir():
            return self.folder_content(path)
        if path.suffix == ".parquet":
            table = pyarrow.parquet.ParquetFile(path).read()
            columns = ", ".join(f"{column.name} {column.type}" for column in table.schema)
            columns = re.sub(r"list<\w+: ", "list<", columns)
            return [columns, [str(settled(row)) for row in table.to_pylist()]]
        data = path.read_bytes()
        text = (gzip.decompress(data) if path.suffix == ".gz" else data).decode()
        text = re.sub(re.escape(str(self.folder.parent)) + "/(old|new)/", "", text)
        ending = Path(path.name.removesuffix(".gz")).suffix
        if ending == ".csv":
            head, *rows = text.split("\n")
            return [head, [row for row in rows if row]]
        if ending == ".jsonl":
            records = [settled(json.loads(line)) for line in text.splitlines()]
            # A reject may gain fields, but a row may not.
            is_rejects = "rejects" in str(path.relative_to(self.folder))
            return ["", records if is_rejects else [str(record) for record in records]]
        if ending == ".json" and path.name != "_baseline.json":
            return settled(json.loads(text))
        if path.name == "junit.xml":
            tests = ElementTree.fromstring(text).iter("testcase")
            return {test.get("name"): len(test.findall("failure")) for test in tests}
        return "present"


def settled(record: dict[str, Any]) -> dict[str, object]:
    free = {key: "present" for key in record if FREE_FIELDS.fullmatch(key)}
    inputs = {"inputs": [settled(each) for each in record["inputs"]]} if "inputs" in record else {}
    return {**record, **free, **inputs}


def listed(text: str) -> list[str]:
    """The options and commands that have a row in a help. A mention in some other line is none."""
    rows = re.findall(r"^ {2,6}(?:(-\w), )?(--[a-z-]+(?=(?: \S+)?  |=)|[a-z]+(?=  ))", text, re.M)
    return [name for names in rows for name in names if name] or sys.exit(f"no option is found in:\n{text}")


def printed(words: list[str], text: str) -> object:
    """The part of standard output that scripts read."""
    if "--help" in words:
        return {name: "listed" for name in listed(text)}
    if "-h" in words:
        # It shows only the main options, and the rest are compared in --help.
        return {"usage": re.findall(r"^Usage: +(nimsum(?: [a-z]+)?)", text, re.M)[0]}
    if words[0] == "variants":
        return {name: "listed" for name in re.findall(r"^[a-z-]+", text, re.M)}
    if "--json" in words or "--period" in words or (words[0] == "solve" and "jsonl" in words):
        return [settled(json.loads(line)) for line in text.splitlines()]
    if words[0] == "solve" and "--protocol" not in words:
        return re.findall(r"^(?:winner|grundy|move): +\S+", text, re.M)
    if words[0] in ("SQL", "Labeler", "Nimsum", "solve", "table") or "-" in words:
        return text.split("\n")
    return None


def changes(old: object, new: object, place: str) -> Iterator[str]:
    """Says where `new` is not `old`; a dictionary may have gained keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            yield from changes(old[key], new.get(key, f"nothing, only {list(new)}"), f"{place} / {key}")
    elif isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new):
            yield f"{place}: {len(old)} items have become {len(new)}"
        for index, pair in enumerate(zip(old, new)):
            yield from changes(*pair, f"{place} / {index}")
    elif old != new:
        yield f"{place}:\n    was {old!s:.300}\n    is  {new!s:.300}"


def commands() -> Iterator[tuple[int | str, list[str]]]:
    """The exit code and the words of each command that the release knows."""
    names: dict[str, str] = {}
    reached = False
    for line in (HERE / "commands").read_text().replace("\\\n", "").splitlines():
        for name, value in names.items():
            line = line.replace("$" + name, value)
        first, *words = shlex.split(line, comments=True) or [""]
        if first == "release":
            if reached:
                return
            reached = words == [COMMIT]
        elif first == "let":
            names[words[0]] = shlex.join(words[1:])
        elif first:
            yield int(first) if first.isdigit() else first, words


def hand_over(name: str, old: Side, new: Side) -> None:
    """Gives both sides a fresh copy of what the release wrote to out/NAME, with the files beside it."""
    for side in old, new:
        for source in list(old.folder.glob(f"out/{name}*")) or sys.exit(f"no command wrote out/{name}"):
            target = side.folder / "stored" / source.name
            target.parent.mkdir(exist_ok=True)
            shutil.rmtree(target, ignore_errors=True)
            (shutil.copytree if source.is_dir() else shutil.copy)(source, target)


def adds_rows(side: Side, words: list[str]) -> bool:
    """Whether the output keeps all its rows, and gains the rows that were labeled, with the same columns."""
    folder = side.folder / words[words.index("--output") + 1]
    before = side.content(folder)["rows"]
    side.start(words)
    exit_code = side.finish(words)["exit code"]
    after = side.content(folder)
    return (
        exit_code == 0
        and len(after["rows"]) == len(before) + after["_summary.json"]["rows_labeled"]
        and {str(row) for row in before} < {str(row) for row in after["rows"]}
        and {str(row[2]) for row in before} == {str(row[2]) for row in after["rows"]}
    )


def keeps_rows(side: Side, words: list[str]) -> bool:
    """Whether a rerun leaves each row and each reject once."""
    folder = side.folder / words[words.index("--output") + 1]

    def rows() -> list[str]:
        """A reject may gain fields, so it goes by its row."""
        found = side.content(folder)["rows"]
        return sorted(str([place, row["row"] if place == "_rejects" else row]) for place, _, _, row in found)

    before = rows()
    side.start(words)
    return side.finish(words)["exit code"] == 0 and rows() == before


def main() -> None:
    old, new = Side("old", RELEASE), Side("new", HERE.parent.parent)
    count = failures = 0
    for code, words in commands():
        for word in words:
            if word.startswith("stored/"):
                hand_over(word.split("/")[1], old, new)
        if code in ("adds", "keeps"):
            if not (adds_rows if code == "adds" else keeps_rows)(new, words):
                said = (new.folder / "stderr").read_text()
                sys.exit(f"rows were lost, doubled or not added by: {shlex.join(words)}\n{said}")
            continue
        old.start(words)
        new.start(words)
        was, now = old.finish(words), new.finish(words)
        found = list(changes(was, now, "result"))
        if was["exit code"] != code:
            found = [f"the release itself ends with {was['exit code']}, not {code}"]
        if found:
            said = ((new if was["exit code"] == code else old).folder / "stderr").read_text()
            print(f"\n{shlex.join(words)}", *found[:5], said[:1000], sep="\n  ", file=sys.stderr)
        count, failures = count + 1, failures + bool(found)
    for side in old, new:
        side.host.communicate()
    if failures:
        sys.exit(f"{failures} of {count} commands differ")
    print(f"ok: {count} commands give what they gave in {COMMIT}")


main()
