"""Input files for commands, and output for programs."""

import json
import sys
from collections.abc import Mapping
from pathlib import Path

from engine.decoding import decode_text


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


def read_text(file: str, most_bytes: int, what: str) -> str:
    """Read a file, or standard input for `-`, and no more of it than is allowed.

    Raises OSError, or ValueError with a message that goes after the file's name.
    """
    if file != "-":
        with Path(file).open("rb") as stream:
            data = stream.read(most_bytes + 1)
    elif sys.stdin is None:
        raise ValueError("it is closed")
    else:
        data = sys.stdin.buffer.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise ValueError(f"too large: {what} has at most {most_bytes:,} bytes")
    return decode_text(data)
