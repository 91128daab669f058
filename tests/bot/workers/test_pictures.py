import asyncio
import threading
from unittest.mock import Mock

import pytest

from bot.messages.services import RedrawQueue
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


async def test_a_hash_is_known_without_drawing_again_after_many_other_pictures(renderer):
    picture = Picture("", Mock(return_value=b"png"), ())
    first = await renderer.hash_of(picture)
    others = [await renderer.hash_of(Picture("", bytes, (size,))) for size in range(500)]
    assert await renderer.hash_of(picture) == first not in others
    assert picture.draw.call_count == 1


async def test_a_redrawing_waits_for_the_pictures_already_asked_for(renderer):
    release = threading.Event()
    drawing = asyncio.create_task(renderer.png(Picture("", release.wait, ())))
    entering = asyncio.create_task(RedrawQueue(renderer).enter())
    for _ in range(50):
        await asyncio.sleep(0)
    was_waiting = not entering.done()
    release.set()
    await asyncio.gather(drawing, entering)
    assert was_waiting
