"""A job's sitecustomize. It keeps the job on its GPUs when a script sets CUDA_VISIBLE_DEVICES.

YOLO turns `device=0` into that variable, where 0 is the first GPU of the machine and not of the job.
"""

import os
import sys

OWN = [gpu for gpu in os.environ.get("SORTIE_GPUS", "").split(",") if gpu]


def among_own(value: str) -> str:
    asked = [word.strip() for word in value.split(",") if word.strip()]
    if not all(word.isdigit() for word in asked) or set(asked) <= set(OWN):
        return value
    if all(int(word) < len(OWN) for word in asked):
        return ",".join(OWN[int(word)] for word in asked)
    return ",".join(OWN[: len(asked)])


def watch_assignments() -> None:
    assign = type(os.environ).__setitem__

    def assign_own(variables: "os._Environ[str]", name: str, value: str) -> None:
        is_ours = name == "CUDA_VISIBLE_DEVICES" and isinstance(value, str)
        assign(variables, name, among_own(value) if is_ours else value)

    type(os.environ).__setitem__ = assign_own  # type: ignore[method-assign]


def import_hidden_one() -> None:
    """The environment may have a sitecustomize of its own."""
    sys.path[:] = [folder for folder in sys.path if folder != os.path.dirname(__file__)]
    this = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError:
        sys.modules[__name__] = this


watch_assignments()
import_hidden_one()
