import asyncio
import threading
from unittest.mock import Mock

import pytest

from bot.ui.screen import Picture
from bot.workers.pictures import PictureRenderer


@pytest.fixture
def renderer():
    pictures = PictureRenderer()
    yield pictures
    pictures.close()


async def test_a_picture_is_drawn_once_and_off_the_event_loop(renderer):
    draw = Mock(side_effect=lambda: threading.current_thread().name.encode())
    drawn = await asyncio.gather(*(renderer.png(Picture(alt, draw, ())) for alt in "abc"))
    assert draw.call_count == len(set(drawn)) == 1
    assert drawn[0] != threading.current_thread().name.encode()


async def test_a_drawing_that_failed_is_tried_again(renderer):
    picture = Picture("", Mock(side_effect=[MemoryError, b"png"]), ())
    with pytest.raises(MemoryError):
        await renderer.png(picture)
    assert await renderer.png(picture) == b"png"
