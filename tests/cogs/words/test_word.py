from importlib import import_module
from typing import get_args

from bot.store import words
from cogs.words import TEXT
from engine.words.senses import WordClass
from engine.words.wordlist import ListedWord
from tests.cogs.records.support import answer, elsewhere


async def ask(club, word, channel=None, **options):
    return await answer(club, club.owl, "word", channel, word=word, **options)


async def test_a_verdict_is_explained_privately_for_both_games(club):
    reply = await ask(club, "ホットケーキ")
    tanen, mahjong = (embed["description"] for embed in reply.embeds)
    assert reply.ephemeral
    for fact in ("**ホットケーキ** can be played", "ほっとけーき (6 kana)", "Word class: noun"):
        assert fact in tanen
    assert "Cards taken: ［ほ］［つ］［と］［け］［え］［き］" in tanen
    assert "Next kana: **き**" in tanen
    assert "Tiles: ［ほ］［つ］［と］［け］［ー］［き］" in mahjong


async def test_it_says_what_was_matched(club, monkeypatch):
    meanings = {("林檎", "りんご"): "apple *fruit*"}
    module = import_module("cogs.words")
    monkeypatch.setattr(module, "meaning_of", lambda *word: meanings.get(word, ""))
    reply = await ask(club, "ringo", after="ri")
    assert "Written: [林檎](<https://" in reply.text
    assert r"Meaning: apple \*fruit\* (JMdict, EDRDG)" in reply.text
    assert "Meaning" not in (await ask(club, "ごりら")).text
    assert "Written" not in (await ask(club, "ぬぺもぎょ")).text


async def test_it_speaks_japanese_and_works_in_a_dm(club):
    club.owl.locale = "ja"
    reply = await ask(club, "コーヒー", club.owl.dm, game="tanen")
    assert len(reply.embeds) == 1
    assert "使えます" in reply.text
    assert "次の文字：**い**（「ー」を飛ばすルールなら「ひ」）" in reply.text


async def test_each_reason_is_worded(club):
    for word, options, why in (
        ("みかん", {}, "It ends in ん"),
        ("食べる", {}, "It is not a noun"),
        ("織田信長", {}, "real people"),
        ("き", {}, "too short"),
        ("あ" * 6000, {}, "too long"),
        ("ぬぺもぎょ", {}, "does not have it"),
        ("りんご", {"after": "ゴ"}, "does not start with ご"),
        ("<@1> @everyone **", {}, "can't be played"),
        ("🍎", {}, "can't read"),
    ):
        reply = await ask(club, word, game="tanen", **options)
        assert why in reply.text, word
        assert "Cards taken" not in reply.text or "vote" in reply.text
        assert not reply.pinged
    assert "**食べる** can be played" in (await ask(club, "食べる", game="mahjong")).text
    assert all(f"word_class.{name}" in TEXT["en"] for name in get_args(WordClass) if name)


async def test_the_starting_kana_is_checked_and_picks_a_reading(club):
    text = (await ask(club, "紅葉", after="も")).text
    assert "Reading: もみじ" in text
    assert "こうよう ❌" in text
    for after in ("りん", "r", "ー", "林"):
        assert "one kana" in (await ask(club, "りんご", after=after)).text


async def test_a_server_s_rulings_hold_there_alone(club):
    own = [ListedWord("ぬぺもぎょ", "ぬぺもぎょ"), ListedWord("林檎", "りんご", False)]
    await words.save(club.database, club.guild.id, own)
    assert (await ask(club, "ヌペモギョ")).text.count("This server has added it") == 2
    assert (await ask(club, "リンゴ")).text.count("This server has banned it") == 2
    guild, stranger = elsewhere(club)
    reply = await answer(club, stranger, "word", guild.channel, word="りんご")
    assert "This server" not in reply.text
