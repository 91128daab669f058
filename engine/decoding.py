"""Text files as editors and spreadsheets save them."""

import re

from charset_normalizer import from_bytes

_ENCODINGS = ["utf_8", "utf_16", "cp932", "euc_jp"]
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f]")


def decode_text(data: bytes) -> str:
    """The result has no BOM, and its lines end in \\n. Raises ValueError for anything but text."""
    # A list of words looks too messy for the usual threshold. Valid UTF-8 is seldom chance.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0)
    best = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    # Old Windows tools end a file with Ctrl-Z.
    if best is None or _NOT_TEXT.search(text := str(best).removesuffix("\x1a")):
        raise ValueError("it is not text in UTF-8, UTF-16, Shift_JIS or EUC-JP; save it as UTF-8")
    return re.sub("\r\n?", "\n", text.lstrip("\ufeff"))
