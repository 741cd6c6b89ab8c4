#!/usr/bin/env python3
"""Fails if the includes of src and ui form a cycle, and prints each cycle with the includes that make it.

Usage: include_cycles.py [CHECKOUT]

The parts of a folder are its sub-folders and its own files, where a header and the source file of the same
name are one part. No part may depend on itself by way of other parts, in any folder at any depth.
"""

import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

ROOTS = ("src", "ui")
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')

# For each part, the parts of the same folder that it uses, and the includes by which it does.
Graph = dict[str, dict[str, list[str]]]


def includes(checkout: Path) -> Iterator[tuple[Path, int, Path]]:
    """Yields the including file, the line and the included file. Other projects' headers are left out."""
    files = {
        path.relative_to(checkout)
        for root in ROOTS
        for path in (checkout / root).rglob("*")
        if path.suffix in (".h", ".cpp")
    }
    if not files:
        sys.exit(f"{checkout} has no C++ files in {' or '.join(ROOTS)}. Give the root of a checkout.")
    for file in sorted(files):
        for number, line in enumerate((checkout / file).read_text("utf-8").splitlines(), start=1):
            if include := INCLUDE.match(line):
                # Both roots have folders such as jobs/, and the compiler looks in a file's own root first.
                folders = (file.parent, file.parts[0], *ROOTS)
                candidates = (Path(os.path.normpath(Path(folder, include[1]))) for folder in folders)
                if header := next((path for path in candidates if path in files), None):
                    yield file, number, header


def parts_around(file: Path) -> list[str]:
    """The parts that hold the file, from the outermost to its own."""
    return [f"{folder}/" for folder in reversed(file.parents[:-1])] + [str(file.with_suffix(""))]


def graph_of(checkout: Path) -> Graph:
    graph: Graph = defaultdict(lambda: defaultdict(list))
    for file, number, header in includes(checkout):
        for user, used in zip(parts_around(file), parts_around(header), strict=False):
            if user != used:
                graph[user][used].append(f"{file}:{number} includes {header}")
                break
    return graph


def shortest_path(graph: Graph, start: str, end: str) -> list[str] | None:
    paths, seen = [[start]], {start}
    for path in paths:
        if path[-1] == end:
            return path
        for part in sorted(graph.get(path[-1], {}).keys() - seen):
            seen.add(part)
            paths.append([*path, part])
    return None


def cycles_of(graph: Graph) -> Iterator[list[str]]:
    """Yields short cycles, enough to show every dependency that is on any cycle."""
    cycles = [
        [user, *back]
        for user in sorted(graph)
        for used in sorted(graph[user])
        if (back := shortest_path(graph, used, user))
    ]
    shown: set[tuple[str, str]] = set()
    for cycle in sorted(cycles, key=len):
        if (cycle[0], cycle[1]) not in shown:
            shown.update(pairwise(cycle))
            yield cycle


def main() -> None:
    if len(sys.argv) > 2:
        sys.exit(__doc__)
    graph = graph_of(Path(sys.argv[1] if sys.argv[1:] else "."))
    lines = []
    for cycle in sorted(cycles_of(graph)):
        lines.append(" -> ".join(cycle))
        lines += [f"    {include}" for user, used in pairwise(cycle) for include in graph[user][used]]
    if lines:
        sys.exit("\n".join([*lines, "Break these cycles: move what both sides need to a part below them."]))


if __name__ == "__main__":
    main()
