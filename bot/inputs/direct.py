"""A single message to someone's DM, outside any panel."""

from contextlib import suppress

from bot.services import Services
from bot.store import people
from bot.store.database import StorageError
from bot.ui.screen import Screen
from bot.wire import errors


async def tell_by_dm(services: Services, user_id: int, screen: Screen, nonce: str) -> None:
    """Only to someone who has had a DM from the bot. It is not tried again if it fails."""
    with suppress(StorageError, *errors.REQUEST_ERRORS):
        if channel_id := await people.dm_channel(services.database, user_id):
            await services.api.send(channel_id, screen, f"{nonce}{user_id % 10**6}")
