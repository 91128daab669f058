"""Telling a player why nothing happened."""

from bot.ui.markup import clip, escape
from bot.ui.text import Text
from engine.game import Refusal


class RefusedError(Exception):
    """Ends a player's request with the text at `refusal.<code>`, shown to them alone."""

    def __init__(self, code: str, /, **details: str | int) -> None:
        super().__init__(code)
        self.refusal = Refusal(code, details)


def explain(refusal: Refusal, text: Text) -> str:
    details = {
        name: escape(clip(value, 200)) if isinstance(value, str) else value
        for name, value in refusal.details.items()
    }
    return text(f"refusal.{refusal.code}", **details)
