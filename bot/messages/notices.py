"""Single messages outside any panel. None is tried again if it fails."""

from collections.abc import Mapping
from contextlib import suppress

import msgspec

from bot.messages.post import CHANNEL, Post
from bot.messages.services import Services
from bot.store import people
from bot.store.database import StorageError
from bot.tables import queries
from bot.ui.screen import Button, Screen, mentioning
from bot.ui.text import LANGUAGES, SHARED, Text
from bot.wire import errors

MUTE_CONTROL = "mute"


def new_table_button(game: str, text: Text) -> Button:
    return Button(text("call.another"), f"play:{game}", "primary")


def mute_button(sender_id: int, text: Text) -> Button:
    """It goes on every message that one person has caused another."""
    return Button(text("mute.start"), f"{MUTE_CONTROL}:on:{sender_id}")


async def tell_by_dm(services: Services, user_id: int, screen: Screen, nonce: str) -> bool:
    """Only to someone who has had a DM from the bot. False if it was not sent."""
    with suppress(StorageError, *errors.REQUEST_ERRORS):
        if channel_id := await people.dm_channel(services.database, user_id):
            await services.api.send(channel_id, screen, f"{nonce}{user_id % 10**6}", is_dm=True)
            return True
    return False


async def tell_people(
    services: Services, screens: Mapping[int, Screen], channel_id: int, nonce: str
) -> None:
    """Each by DM. Those whom that does not reach are mentioned in the channel, together."""
    left = [user for user, s in screens.items() if not await tell_by_dm(services, user, s, nonce)]
    if left and channel_id:
        screen = screens[left[0]]
        await tell_channel(
            services, channel_id, mentioning(left, screen.content, *screen.rows), nonce
        )


async def public_channel(services: Services, table_id: str) -> int:
    """Where a table posts, or 0 for a private one. It works for a table that will not load."""
    stored = (await queries.places(services.database, table_id)).get(CHANNEL)
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(stored or "", type=Post).channel_id
    return 0


async def tell_channel(services: Services, channel_id: int, screen: Screen, nonce: str) -> None:
    with suppress(*errors.REQUEST_ERRORS):
        await services.api.send(channel_id, screen, nonce)


async def tell_of_pause(services: Services, table_id: str) -> None:
    # The table's own language may be part of what cannot be read.
    screen, nonce = in_both_languages("table.paused", table=table_id), f"{table_id}-p"
    with suppress(StorageError):
        listing = await queries.find(services.database, table_id)
        if listing is None or not services.sharding.owns(listing.guild_id):
            return
        if channel_id := await public_channel(services, table_id):
            await tell_channel(services, channel_id, screen, nonce)
        else:
            for user_id in await queries.seated_users(services.database, table_id):
                await tell_by_dm(services, user_id, screen, nonce)


def in_both_languages(key: str, **values: object) -> Screen:
    return Screen(content="\n".join(SHARED[language](key, **values) for language in LANGUAGES))
