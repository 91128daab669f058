import asyncio

from aiohttp import ClientSession

from bot.wire import budget


async def test_a_burst_waits_for_the_window_and_token_requests_do_not(club, monkeypatch):
    monkeypatch.setattr(budget, "WINDOW_SECONDS", 360_000)
    async with ClientSession(trace_configs=[budget.pacing(4)]) as session:

        async def get(path):
            async with session.get(f"{club.discord.url}/api/v10{path}"):
                pass

        await asyncio.gather(*(get("/users/@me") for _ in range(3)))
        held = [asyncio.create_task(get("/users/@me")) for _ in range(2)]
        for _ in range(5):
            await get("/webhooks/1/token")
        assert not any(task.done() for task in held)
        for task in held:
            task.cancel()
