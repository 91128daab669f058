"""Input files for commands."""

import sys
from pathlib import Path

from engine.decoding import decode_text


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
