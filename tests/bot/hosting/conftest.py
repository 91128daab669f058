import pytest

from bot.playground import StandIn


@pytest.fixture
async def discord(configure):
    """A stand-in that the folder's config.toml points to. Its `headers` go on every reply."""
    standin = StandIn()
    standin.headers = {}

    async def add_headers(request, response):
        response.headers.update(standin.headers)

    standin.app.on_response_prepare.append(add_headers)
    async with standin:
        configure(standin)
        yield standin
