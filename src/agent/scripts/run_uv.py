"""Usage: run_uv.py ARGUMENTS. Runs uv with the configuration of pip. It runs on Python 3.7."""

from __future__ import annotations

import configparser
import os
import re
import sys
from urllib.parse import unquote, urlparse

SYSTEM_CERTIFICATES = ("/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt")


def user_configuration() -> str:
    return os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")


def pip_settings() -> dict[str, str]:
    """Later sources win, in pip's own order."""
    chosen = os.environ.get("PIP_CONFIG_FILE", "")
    files = [f"{folder}/pip/pip.conf" for folder in os.environ.get("XDG_CONFIG_DIRS", "/etc/xdg").split(":")]
    files.append("/etc/pip.conf")
    if not os.path.exists(chosen):
        files += [os.path.expanduser("~/.pip/pip.conf"), user_configuration() + "/pip/pip.conf"]
    parser = configparser.RawConfigParser(strict=False)
    parser.read([] if chosen == os.devnull else [*files, chosen], encoding="utf-8")
    pairs = [
        pair for part in ("global", "install") if parser.has_section(part) for pair in parser.items(part)
    ]
    pairs += [(name[4:], value) for name, value in os.environ.items() if name.startswith("PIP_")]
    return {name.lower().replace("_", "-").lstrip("-"): value for name, value in pairs if value}


def is_on(value: str | None) -> bool:
    return (value or "").lower() in ("1", "true", "yes", "on", "y", "t")


def local_path(location: str) -> str:
    return unquote(urlparse(location).path) if location.startswith("file:") else os.path.expanduser(location)


def text_of(path: str) -> str:
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            return file.read()
    except OSError:
        return ""


def requirements_text(path: str, depth: int = 0) -> str:
    """With that of the files that it includes."""
    text = text_of(path)
    included = re.findall(r"^\s*(?:-r|--requirement)[ =]*(\S+)", text, re.MULTILINE) if depth < 5 else []
    folder = os.path.dirname(path)
    return "\n".join([text, *(requirements_text(os.path.join(folder, name), depth + 1) for name in included)])


def names_an_index(text: str) -> bool:
    """Whether a requirements file, or settings of uv's, replace PyPI. Pip's configuration yields to that."""
    return bool(re.search(r"^\s*(-i|--index-url|index-url\s*=|default\s*=\s*true)", text, re.MULTILINE))


def connection_variables(pip: dict[str, str], requirements: str = "") -> dict[str, str]:
    trusted = re.findall(r"^\s*--trusted-host[ =]+(\S+)", requirements, re.MULTILINE)
    certificate = os.path.expanduser(pip.get("cert") or os.environ.get("REQUESTS_CA_BUNDLE", ""))
    timeout = pip.get("timeout") or pip.get("default-timeout", "")
    variables = {
        "SSL_CLIENT_CERT": pip.get("client-cert", ""),
        "UV_SYSTEM_CERTS": "true" if any(map(os.path.exists, SYSTEM_CERTIFICATES)) else "",
        "UV_INSECURE_HOST": " ".join(pip.get("trusted-host", "").split() + trusted),
        "UV_HTTP_TIMEOUT": timeout.split(".")[0],
        "HTTP_PROXY": pip.get("proxy", ""),
        "HTTPS_PROXY": pip.get("proxy", ""),
    }
    # The user's own settings for uv come first.
    result = {**{name: value for name, value in variables.items() if value}, **os.environ}
    if os.path.isfile(certificate) and ("cert" in pip or "SSL_CERT_FILE" not in result):
        result["SSL_CERT_FILE"] = certificate
    return result


def index_options(pip: dict[str, str], project_settings: str) -> list[str]:
    options = []
    own = [project_settings, text_of("uv.toml"), text_of(user_configuration() + "/uv/uv.toml")]
    has_index = any(map(names_an_index, own)) or {"UV_DEFAULT_INDEX", "UV_INDEX_URL"} & set(os.environ)
    if "index-url" in pip and not has_index:
        options.append("--default-index=" + pip["index-url"])
    options += ["--index=" + url for url in pip.get("extra-index-url", "").split()]
    if "extra-index-url" in pip and "UV_INDEX_STRATEGY" not in os.environ:
        options.append("--index-strategy=unsafe-best-match")  # As pip chooses.
    # Pip passes over a folder that is not there, and uv stops.
    places = pip.get("find-links", "").split()
    places = [place for place in places if place.startswith("http") or os.path.exists(local_path(place))]
    if places:
        places += filter(None, os.environ.get("UV_FIND_LINKS", "").split(","))
    options += ["--find-links=" + os.path.expanduser(place) for place in places]
    return options + (["--no-index"] if is_on(pip.get("no-index")) else [])


def install_options(pip: dict[str, str]) -> list[str]:
    """Those that only `uv pip` has."""
    options = ["--constraint=" + local_path(path) for path in pip.get("constraint", "").split()]
    for name in ("no-binary", "only-binary"):
        options += [f"--{name}={package}" for package in pip.get(name, "").replace(",", " ").split()]
    return options + (["--prerelease=allow"] if is_on(pip.get("pre")) else [])


def without_addresses(options: list[str], variables: dict[str, str]) -> list[str]:
    """Moves indexes into `variables`: one may hold a password, and others can read a command line."""
    kept = []
    for option in options:
        name, _, value = option.partition("=")
        if name == "--default-index":
            variables["UV_DEFAULT_INDEX"] = value
        elif name == "--index":
            variables["UV_INDEX"] = f"{variables.get('UV_INDEX', '')} {value}".strip()
        elif name == "--index-strategy":
            variables["UV_INDEX_STRATEGY"] = value
        else:
            kept.append(option)
    return kept


def main(arguments: list[str]) -> None:
    pip = pip_settings()
    is_pip = arguments[:1] == ["pip"] and arguments[1:2] in (["install"], ["sync"], ["compile"])
    # Another index would make uv discard the lock.
    resolves = arguments[:1] in (["sync"], ["run"], ["lock"], ["add"]) and not os.path.exists("uv.lock")
    named = (
        "\n".join(requirements_text(word) for word in arguments if word.endswith(".txt")) if is_pip else ""
    )
    options = index_options(pip, named + "\n" + text_of("pyproject.toml")) if is_pip or resolves else []
    if {"-i", "--index-url"} & {word.split("=")[0] for word in arguments}:
        options = [option for option in options if not option.startswith("--default-index")]
    variables = connection_variables(pip, named)
    options = without_addresses(options, variables) + (install_options(pip) if is_pip else [])
    split = 2 if is_pip else 1
    options = [option for option in options if option not in arguments]
    uv = os.environ["SORTIE_STEP_UV"]
    os.execve(uv, [uv, *arguments[:split], *options, *arguments[split:]], variables)


if __name__ == "__main__":
    main(sys.argv[1:])
