#!/usr/bin/env python3
"""Fails if code outside src/platform and src/agent uses the operating system directly.

Usage: posix.py [ROOT]

Headers are held against a list of those that are allowed, so a new library's header must be added to it.
Standard headers let POSIX's names in too, so the usual ones are looked for as well.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

LIBRARY_HEADER = re.compile(
    r"(ATen|c10|curl|fontconfig|freetype|libexif|libssh|nettle|openssl|opencv2|protozero|qt6keychain"
    r"|rapidjson|toml\+\+|torch|tree_sitter|webp|yaml-cpp)/.*|.*\.hpp|[^.]*"
    r"|(expat|immintrin|ini|jerror|jpeglib|microhttpd|omp|png|sqlite3|utf8|vterm|xxhash|yaml|zlib|zstd)\.h"
)
# Comments, literals and #include lines, in which a name means nothing.
NOT_CODE = re.compile(
    r"""//.*|/\*[\s\S]*?\*/|R"(\w*)\([\s\S]*?\)\1"|"(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])+'|#\s*include.*"""
)
POSIX_NAME = re.compile(
    r"(?<![\w>)\]])::[a-z_]\w*\(|\bstruct stat\b|\b(clockid|dev|gid|ino|mode|off|pid|socklen|ssize|uid)_t\b"
    r"|\b(O_[A-Z]{4,}|S_I[A-Z]{4,}|CLOCK_[A-Z_]+|STD[A-Z]+_FILENO|SIG(ALRM|CHLD|HUP|KILL|PIPE|WINCH|XFSZ))\b"
    r"|(?<![\w.>:])(_exit|clock_gettime|fileno|getpid|[a-z]+time_r|isatty|memmem|memrchr|mkstemp|newlocale|popen"
    r"|pthread_\w+|realpath|setenv|strn?casecmp|strdup|strptime|strsignal|sysconf|timegm|unsetenv|usleep|wcwidth)\("
)


def problems_in(text: str) -> Iterator[tuple[int, str]]:
    for found in re.finditer(r'^#\s*include (?:<(.*)>|"(platform/posix/.*)")', text, re.MULTILINE):
        if found[2] or not LIBRARY_HEADER.fullmatch(found[1]):
            yield text.count("\n", 0, found.start()) + 1, found[1] or found[2]
    code = NOT_CODE.sub(lambda found: "\n" * found[0].count("\n"), text)
    for found in POSIX_NAME.finditer(code):
        yield code.count("\n", 0, found.start()) + 1, found[0].rstrip("(")


def must_be_portable(path: str) -> bool:
    if path.startswith("src/platform/"):  # Everybody includes its headers.
        return path.endswith(".h") and not path.startswith("src/platform/posix/")
    return path.endswith((".h", ".cpp")) and not path.startswith("src/agent/")


def main() -> None:
    root = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent.parent
    paths = sorted(str(path.relative_to(root)) for top in ("src", "ui") for path in (root / top).rglob("*"))
    problems = [
        f"{path}:{line}: {name}"
        for path in filter(must_be_portable, paths)
        for line, name in problems_in((root / path).read_text())
    ]
    if problems:
        sys.exit("\n".join([*problems, "These are the operating system's. Use or extend src/platform."]))


if __name__ == "__main__":
    main()
