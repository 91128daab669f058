import asyncio

from aiohttp import ClientSession

from bot.wire import pacing


async def test_a_burst_waits_for_the_window_and_token_requests_do_not(club, monkeypatch):
    waits = []

    async def note_wait(seconds):
        waits.append(seconds)

    monkeypatch.setattr(pacing, "_WINDOW_SECONDS", 3600)
    async with ClientSession(trace_configs=[pacing.pacing(3)]) as session:

        async def get(path):
            async with session.get(f"{club.discord.url}/api/v10{path}"):
                pass

        with monkeypatch.context() as patch:
            patch.setattr(pacing, "sleep", note_wait)
            await asyncio.gather(*(get("/webhooks/1/token") for _ in range(5)))
            await asyncio.gather(*(get("/users/@me") for _ in range(3)))
            assert waits == []
            await asyncio.gather(*(get("/users/@me") for _ in range(2)))
    assert len(waits) == 2 and min(waits) > 3000
