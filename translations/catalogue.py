"""Merges what lupdate found, and the phrases of the code without Qt, into the catalogue."""

import json
import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import escape

ROOT = Path(__file__).resolve().parent.parent
LITERAL = r'"(?:\\.|[^"\\\n])*"'
PHRASE = re.compile(rf"\b(?:phrase|fixedPhrase)\(\s*((?:{LITERAL}\s*)+)")
PAGE_WORDS = re.compile(r"\{\{([^{}\n]+)\}\}")
PLACEHOLDER = re.compile(r"%L?[1-9n]")


@dataclass(frozen=True, order=True)
class Message:
    context: str
    source: str
    comment: str = ""
    note: str = ""
    is_plural: bool = False
    translation: str = ""

    @property
    def key(self) -> tuple[str, str, str]:
        return self.context, self.source, self.comment


def read_catalogue(path: Path) -> list[Message]:
    messages = []
    for context in ElementTree.parse(path).getroot().iter("context"):
        name = context.findtext("name", "")
        for entry in context.iter("message"):
            is_plural = entry.get("numerus") == "yes"
            is_finished = entry.find("translation[@type]") is None
            translation = entry.findtext("translation/numerusform" if is_plural else "translation", "")
            messages.append(
                Message(
                    # lupdate loses sight of the struct Tr after a using-directive.
                    context="Sortie" if name == "Tr" else name,
                    source=entry.findtext("source", ""),
                    comment=entry.findtext("comment", ""),
                    note=entry.findtext("extracomment", ""),
                    is_plural=is_plural,
                    translation=translation if is_finished else "",
                )
            )
    return messages


def find_phrases() -> list[Message]:
    """lupdate has no way to take a function whose first argument is the text and whose others are values."""
    return [
        Message("Phrases", "".join(json.loads(part) for part in re.findall(LITERAL, literals)))
        for path in [*(ROOT / "src").rglob("*.cpp"), *(ROOT / "src").rglob("*.h")]
        for literals in PHRASE.findall(path.read_text(encoding="utf-8"))
    ]


def find_page_words() -> list[Message]:
    return [
        Message("Page", words, note="The page's language tag." if words == "en" else "")
        for path in (ROOT / "resources" / "serve").iterdir()
        for words in PAGE_WORDS.findall(path.read_text(encoding="utf-8"))
    ]


def element(name: str, text: str) -> str:
    return f"<{name}>{escape(text, {chr(34): '&quot;', chr(39): '&apos;'})}</{name}>"


def message_lines(message: Message) -> list[str]:
    lines = [element("source", message.source)]
    if message.comment:
        lines.append(element("comment", message.comment))
    if message.note:
        lines.append(element("extracomment", message.note))
    opening = "<translation>" if message.translation else '<translation type="unfinished">'
    if message.is_plural:
        lines += [opening, "    " + element("numerusform", message.translation), "</translation>"]
    else:
        lines.append(element("translation", message.translation).replace("<translation>", opening))
    start = '<message numerus="yes">' if message.is_plural else "<message>"
    return [start, *("    " + line for line in lines), "</message>"]


def write_catalogue(path: Path, messages: list[Message]) -> None:
    language = path.stem.removeprefix("sortie_")
    lines = [
        '<?xml version="1.0" encoding="utf-8"?>',
        "<!DOCTYPE TS>",
        f'<TS version="2.1" language="{language}">',
    ]
    for context in sorted({message.context for message in messages}):
        lines += ["<context>", "    " + element("name", context)]
        for message in messages:
            if message.context == context:
                lines += ["    " + line for line in message_lines(message)]
        lines.append("</context>")
    path.write_text("\n".join([*lines, "</TS>", ""]), encoding="utf-8")


def merged(found: list[Message], known: list[Message]) -> list[Message]:
    """Words that move to another class keep their translation."""
    by_key = {message.key: message.translation for message in known}
    by_source = {message.source: message.translation for message in known if message.translation}
    unique = {message.key: message for message in found}
    return sorted(
        replace(message, translation=by_key.get(key, by_source.get(message.source, "")))
        for key, message in unique.items()
    )


def problems_of(found: list[Message], known: list[Message]) -> list[str]:
    problems = [f"not in the catalogue: {key}" for key in {m.key for m in found} - {m.key for m in known}]
    for message in known:
        if not message.translation:
            problems.append(f"unfinished: {message.key}")
        elif set(PLACEHOLDER.findall(message.source)) != set(PLACEHOLDER.findall(message.translation)):
            problems.append(f"other placeholders: {message.key}")
    return sorted(problems)


def process(path: Path, found: list[Message], arguments: list[str]) -> list[str]:
    known = read_catalogue(path)
    messages = merged(found, known)
    match arguments:
        case ["check"]:
            return problems_of(found, known)
        case ["unfinished"]:
            empty = {message.source: "" for message in messages if not message.translation}
            print(json.dumps(empty, ensure_ascii=False, indent=0))
        case ["fill", file]:
            given = json.loads(Path(file).read_text(encoding="utf-8"))
            messages = [replace(m, translation=given.get(m.source) or m.translation) for m in messages]
            write_catalogue(path, messages)
            return problems_of(found, messages)
        case []:
            write_catalogue(path, messages)
        case _:
            return ["Usage: update.sh [unfinished | fill FILE | check]"]
    return []


def main() -> int:
    found = read_catalogue(Path(sys.argv[1])) + find_phrases() + find_page_words()
    problems = process(ROOT / "translations" / "sortie_zh_CN.ts", found, sys.argv[2:])
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
