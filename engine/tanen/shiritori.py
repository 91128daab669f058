"""What a word must be like, as far as its kana alone can tell."""

import re

from engine.game import Refusal
from engine.kana import first_kana, next_kana
from engine.words.verdict import Verdict

SHORTEST, LONGEST = 2, 7

_READING = re.compile("[ぁ-ゖ][ぁ-ゖー]*")


def fault_in(reading: str, start: str) -> str | None:
    """Why a reading cannot follow `start`, in the referee's terms."""
    if not _READING.fullmatch(reading):
        return "unreadable"
    if len(reading) < SHORTEST:
        return "too_short"
    if len(reading) > LONGEST:
        return "too_long"
    if next_kana(reading, skip_long=True) == "ん":
        return "ends_in_n"
    if first_kana(reading) != start:
        return "wrong_start"
    return None


def refuse_word(code: str, verdict: Verdict, start: str) -> Refusal:
    """Every refusal of a word has the same details, so that any text can use any of them."""
    return Refusal(
        code,
        {
            "word": verdict.spelling or verdict.reading,
            "reading": verdict.reading,
            "length": len(verdict.reading),
            "kana": start,
        },
    )


def check(verdict: Verdict, start: str) -> Refusal | None:
    """Refuse what the referee rejected, and what does not fit whatever the referee said."""
    if verdict.decision == "reject":
        return refuse_word(verdict.reason or "unreadable", verdict, start)
    fault = fault_in(verdict.reading, start)
    return None if fault is None else refuse_word(fault, verdict, start)
