"""A screen as the arguments of discord.py's methods that send and edit."""

import io
from collections.abc import Iterable
from itertools import count
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import discord
from cachetools import LRUCache
from msgspec.structs import replace

from bot.ui.markup import clip, escape
from bot.ui.screen import Card, Picture, Screen
from bot.wire.views import RowsView, embed_of, picture_name
from bot.workers.pictures import PictureRenderer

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
    """Spares an edit the upload of a picture that its message already has."""

    def __init__(self) -> None:
        self.by_message: LRUCache[int, Attachments] = LRUCache(_KEPT_MESSAGES)
        self._writes: dict[int, list[object]] = {}

    def begin(self, message_id: int) -> tuple[object, Attachments]:
        """What the message has, as an edit starts. Nothing is known of it until that ends."""
        self._writes.setdefault(message_id, []).append(write := object())
        return write, self.by_message.pop(message_id, {})

    def end(self, message_id: int, write: object) -> bool:
        """False if another edit was under way too, as either may have landed last."""
        return self._writes.pop(message_id, None) == [write]


Parts = dict[str, Any]


def has_lost_a_picture(edit: Parts, embeds: Iterable[discord.Embed]) -> bool:
    """Whether the embeds in an edit's reply lack a picture that it was to keep."""
    shown = " ".join(embed.image.url or "" for embed in embeds)
    kept = (file for file in edit["attachments"] if isinstance(file, Kept))
    return any(f"/{file.id}/" not in shown for file in kept)


def has_pictures(screen: Screen) -> bool:
    return any(card.picture for card in screen.cards)


def without_pictures(screen: Screen) -> Screen:
    """Each picture gives way to its description."""

    def described(card: Card) -> Card:
        lines = map(escape, card.picture.alt.splitlines()) if card.picture else ()
        return replace(card, text="\n".join((card.text, *lines)).strip(), picture=None)

    return replace(screen, cards=tuple(map(described, screen.cards)))


async def _hash(picture: Picture, pictures: PictureRenderer) -> int:
    return hash((await pictures.hash_of(picture), picture.alt))


async def picture_hashes(screen: Screen, pictures: PictureRenderer) -> list[int]:
    return [await _hash(card.picture, pictures) for card in screen.cards if card.picture]


async def to_edit(
    screen: Screen, pictures: PictureRenderer, kept: Attachments | None = None
) -> Parts:
    """Every part is stated, so that an edit clears whatever the screen no longer has."""
    files: list[discord.File | Kept] = []
    embeds, kept = [], kept or {}
    names = (
        picture_name(n)
        for n in count()
        if all(picture_name(n) != k.filename for k in kept.values())
    )
    for index, card in enumerate(screen.cards):
        embeds.append(embed := embed_of(card, index))
        if card.picture:
            alt = clip(card.picture.alt, 1024)
            file = kept.get(await _hash(card.picture, pictures)) or discord.File(
                io.BytesIO(await pictures.png(card.picture)), next(names), description=alt
            )
            embed.set_image(url=f"attachment://{file.filename}")
            files += [file] * (file not in files)
    files += [discord.File(io.BytesIO(file.data), file.name) for file in screen.downloads]
    pinged = [discord.Object(user_id) for user_id in screen.pings]
    return {
        "content": clip(screen.content, 2000),
        "embeds": embeds,
        "view": RowsView(screen.rows),
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, replied_user=False, users=pinged or False
        ),
        "attachments": files,
    }


def to_send(edit: Parts, flags: int = 0) -> Parts:
    """The same parts, for a new message."""
    asked = discord.MessageFlags()
    asked.value = flags
    options = {
        "ephemeral": asked.ephemeral,
        "silent": asked.silent,
        "suppress_embeds": asked.suppress_embeds,
    }
    parts = {"files" if name == "attachments" else name: part for name, part in edit.items()}
    return parts | {name: on for name, on in options.items() if on}
