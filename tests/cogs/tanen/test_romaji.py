import jaconv
import pytest

from engine.words.referee import open_referee
from engine.words.vocabulary import vocabulary
from tests.cogs.tanen.support import until_a_person_speaks


@pytest.fixture
async def turn(club):
    table_id = await club.table("tanen", club.people[:3])
    return table_id, await until_a_person_speaks(club, table_id, club.people[:3])


@pytest.mark.parametrize("in_channel", [False, True])
async def test_a_word_in_romaji_is_played(club, turn, in_channel):
    table_id, speaker = turn
    kana = (await club.match(table_id)).state.kana
    reading = next(
        word.reading
        for word in vocabulary()
        if word.reading[0] == kana
        and len(word.reading) == 4
        and not set(word.reading) & set("んーっぁぃぅぇぉ")
        and not open_referee().may_be_english(jaconv.kana2alphabet(word.reading))
    )
    await club.type(speaker, jaconv.kana2alphabet(reading), club.channel if in_channel else None)
    await club.wait(5)
    assert (await club.match(table_id)).state.history[0].reading == reading


async def test_english_chat_and_junk_in_the_channel_are_no_moves(club, turn):
    table_id, speaker = turn
    before = await club.match(table_id)
    for line in ("nice", "same", "sure", "kane here", "one more", "take", "good game", "zq123qz"):
        await club.type(speaker, line, club.channel)
    assert (await club.match(table_id)).state == before.state
    assert "⚠️" not in club.public_text()
