"""Prints this Python's version and packages as JSON. It runs on Python 3.7, and imports none of them."""

from __future__ import annotations

import json
import os
import re
import sys


def names_in(folder: str) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return []


def text_of(path: str) -> str:
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            return file.read()
    except OSError:
        return ""


def conda_packages() -> list[dict[str, object]]:
    # A job's own layer sees the packages of the Python below it.
    sees_base = any(
        path.startswith(sys.base_prefix + "/") and path.endswith("-packages") for path in sys.path
    )
    folder = os.path.join(sys.base_prefix if sees_base else sys.prefix, "conda-meta")
    found: list[dict[str, object]] = []
    for entry in names_in(folder):
        if not entry.endswith(".json") or entry.count("-") < 2:
            continue
        name, version, build = entry[: -len(".json")].rsplit("-", 2)
        # A record lists every file of its package, so searching it is much faster than parsing it.
        depends = re.search(r'"depends":\s*\[[^\]]*"python[ "]', text_of(os.path.join(folder, entry)))
        found.append(
            {
                "name": name,
                "version": version,
                "installer": "conda",
                "build": build,
                "isPython": bool(depends),
            }
        )
    return found


def direct_url(record: str) -> str:
    try:
        origin = json.loads(text_of(os.path.join(record, "direct_url.json")))
        url = re.sub(r"(?<=://)[^/@]*:[^/@]*@", "", origin["url"])
        control = origin.get("vcs_info")
        if control:
            url = f"{control['vcs']}+{url}@{control['commit_id']}"
        return url + (f"#subdirectory={origin['subdirectory']}" if "subdirectory" in origin else "")
    except (ValueError, KeyError, TypeError):
        return ""


def pip_packages(in_conda: bool) -> list[dict[str, object]]:
    found: dict[str, dict[str, object]] = {}
    for folder in filter(None, sys.path):
        for entry in names_in(folder):
            named = re.fullmatch(r"([^-]+)-([^-]+)(-py.*)?\.(dist|egg)-info", entry)
            record = os.path.join(folder, entry)
            if not named or (
                in_conda and text_of(os.path.join(record, "INSTALLER")).strip() not in ("pip", "uv")
            ):
                continue
            name = re.sub(r"[-_.]+", "-", named[1]).lower()
            found.setdefault(
                name, {"name": name, "version": named[2], "installer": "pip", "url": direct_url(record)}
            )
    return list(found.values())


if __name__ == "__main__":
    conda = conda_packages()
    python = ".".join(map(str, sys.version_info[:3]))
    print(json.dumps({"python": python, "packages": conda + pip_packages(bool(conda))}))
