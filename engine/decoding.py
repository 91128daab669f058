"""Text files as editors and spreadsheets save them."""

import codecs
import re

# UTF-32 comes first, since its little-endian mark starts like that of UTF-16.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
# Control and private-use characters, which a wrong guess at the encoding produces.
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\uf8f0-\uf8f3]")
_FAMILIAR = re.compile("[\t\n\r -~\u3000-\u30ff]")


def decode_text(data: bytes) -> str:
    """Decode UTF-8, UTF-16 or Shift_JIS. The result has no BOM, and its lines end in \\n.

    Raises ValueError if the bytes are not text in any of them.
    """
    texts = [text for name in _likely_encodings(data) if (text := _decode(data, name)) is not None]
    if not texts:
        raise ValueError("it is not text in UTF-8, UTF-16 or Shift_JIS; save it as UTF-8 text")
    return re.sub("\r\n?", "\n", texts[0].lstrip("\ufeff"))


def _likely_encodings(data: bytes) -> list[str]:
    for mark, name in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return [name]
    return [*_unmarked_utf16(data), "utf-8", "cp932"]


def _unmarked_utf16(data: bytes) -> list[str]:
    """Nearly any bytes decode as UTF-16, so ask for the line ends, ASCII or kana of real text."""
    if b"\0" not in data:
        return []
    shares = {
        name: len(_FAMILIAR.findall(text)) / len(text)
        for name in ("utf-16-le", "utf-16-be")
        if (text := _decode(data, name))
    }
    return sorted((name for name in shares if shares[name] >= 0.1), key=lambda n: -shares[n])


def _decode(data: bytes, encoding: str) -> str | None:
    try:
        # Old Windows tools end a file with Ctrl-Z.
        text = data.decode(encoding).removesuffix("\x1a")
    except UnicodeError:
        return None
    return None if _NOT_TEXT.search(text) else text
