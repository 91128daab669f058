"""Spares an edit the upload of a picture that its message already has."""

from collections import OrderedDict
from typing import NamedTuple
from urllib.parse import urlsplit

import discord

from bot.recent import keep_newest

_KEPT_MESSAGES = 5000


class Kept(NamedTuple):
    """An attachment. discord.py has no object for one that an embed shows, but takes this."""

    id: int
    filename: str

    def to_dict(self) -> dict[str, object]:
        return {"id": str(self.id), "filename": self.filename}


Attachments = dict[int, Kept]
"""By the hash of their bytes."""


def attachments_of(message: discord.Message, hashes: list[int]) -> Attachments:
    """Such an attachment is named only by its embed's address, which ends in /id/filename."""
    urls = (embed.image.url for embed in message.embeds if embed.image.url)
    ends = [urlsplit(url).path.split("/")[-2:] for url in urls]
    if len(ends) != len(hashes) or not all(end[0].isdecimal() for end in ends):
        return {}
    return {key: Kept(int(id_), name) for key, (id_, name) in zip(hashes, ends, strict=True)}


class KeptPictures:
    def __init__(self) -> None:
        self._by_message: OrderedDict[int, Attachments] = OrderedDict()
        self._writes: dict[int, list[object]] = {}

    def begin(self, message_id: int) -> tuple[object, Attachments]:
        """What the message has, as an edit starts. Nothing is known of it until that ends."""
        self._writes.setdefault(message_id, []).append(write := object())
        return write, self._by_message.pop(message_id, {})

    def end(self, message_id: int, write: object) -> bool:
        """False if another edit was under way too, as either may have landed last."""
        return self._writes.pop(message_id, None) == [write]

    def note(self, message_id: int, attachments: Attachments) -> None:
        keep_newest(self._by_message, message_id, attachments, _KEPT_MESSAGES)
