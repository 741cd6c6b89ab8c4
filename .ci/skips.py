#!/usr/bin/env python3
"""Fails if a test was skipped that is not on the list of allowed skips.

Usage: skips.py RESULTS ALLOWED...

RESULTS is CTest's JUnit file, with each program's whole output. Each line of a list has a name and a reason.
A name is PROGRAM for a program that did not run, PROGRAM::FUNCTION, or PROGRAM::FUNCTION(ROW).
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

SKIP = re.compile(r"SKIP   : (?:\w+::)+(?P<function>\w+)\((?P<row>.*?)\)(?: (?P<why>.*))?$", re.MULTILINE)
TOTALS = re.compile(r"^Totals: \d+ passed, \d+ failed, (\d+) skipped", re.MULTILINE)
ENTRY = re.compile(r"(?P<name>[\w:]+(?:\(.*?\))?)\s+\S.*")


def allowed_names(path: Path) -> set[str]:
    names = set()
    for number, line in enumerate(path.read_text().splitlines(), start=1):
        if not line.strip() or line.startswith("#"):
            continue
        entry = ENTRY.fullmatch(line)
        if not entry:
            sys.exit(f"{path}:{number}: Give the test's name, and then the reason why it may be skipped.")
        names.add(entry["name"])
    return names


def problems_of(test: ElementTree.Element, allowed: set[str]) -> Iterator[str]:
    program = test.get("name", "")
    output = test.findtext("system-out", "")
    if test.get("status") in ("notrun", "disabled"):
        if program not in allowed:
            yield f"{program} did not run. {output.strip()}"
        return
    skips = list(SKIP.finditer(output))
    for skip in skips:
        function = f"{program}::{skip['function']}"
        row = f"{function}({skip['row']})"
        if not {function, row} & allowed:
            yield f"{row} was skipped. {skip['why'] or ''}"
    # Output that was cut short, or that has another form, could hide a skip.
    totals = TOTALS.findall(output)
    if not totals or int(totals[-1]) > len(skips):
        yield f"The output of {program} is incomplete, so it does not show what was skipped."


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    results, allowed_list = Path(sys.argv[1]), Path(sys.argv[2])
    allowed = {name for path in sys.argv[2:] for name in allowed_names(Path(path))}
    tests = list(ElementTree.parse(results).iter("testcase"))
    if not tests:
        sys.exit(f"{results} has no tests.")
    problems = [problem.strip() for test in tests for problem in problems_of(test, allowed)]
    if problems:
        sys.exit(
            "\n".join([*problems, f"Make these tests run, or add them to {allowed_list} with a reason."])
        )


if __name__ == "__main__":
    main()
