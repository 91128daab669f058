"""Output for programs."""

import json
import sys
from collections.abc import Mapping


def print_json(fields: Mapping[str, object]) -> None:
    """Print one object on one line, at once, so that a program can read as we write."""
    line = json.dumps(fields, ensure_ascii=False)
    # Some readers split lines at these too.
    for separator in "\x85\u2028\u2029":
        line = line.replace(separator, f"\\u{ord(separator):04x}")
    print(line, flush=True)


def has_terminal() -> bool:
    """Whether a person can answer a question."""
    return sys.stdin is not None and sys.stdin.isatty()
