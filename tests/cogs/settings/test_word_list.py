from typing import get_args

import pytest
from msgspec.structs import replace

from bot.playground.filling import Upload
from bot.store import words
from cogs.settings.page import TEXT
from engine.mahjong.themes import themes
from engine.words.list_rows import MOST_BYTES, MOST_WORDS, Problem
from engine.words.wordlist import ListedWord
from tests.cogs.mahjong.support import Seated
from tests.cogs.records.support import answer, elsewhere, finish
from tests.cogs.tanen.support import a_word, say, until_a_person_speaks

KANA = "かきくけこさしすせそたちつてとなにぬねの"
MANY = [f"ぬ{a}{b}{c}" for a in KANA for b in KANA for c in KANA]


@pytest.fixture
async def page(club):
    page = await answer(club, club.fox, "settings")
    await club.press(club.fox, page, "Server words")
    return page


async def paste(club, page, purpose, typed):
    opened = await club.press(club.fox, page, f"settings:ask_words:{purpose}")
    await club.submit(club.fox, opened, typed)


async def upload(club, data):
    return await answer(club, club.fox, "settings", words=Upload("words.csv", data))


async def listed(club):
    return await words.listed(club.database, club.guild.id)


async def test_added_and_banned_words_change_play(club, page):
    table_id = await club.table("tanen", [club.owl])
    await until_a_person_speaks(club, table_id, [club.owl])
    match = await club.match(table_id)
    ordinary, invented = a_word(match, 0), match.state.kana + "ぬぺもぎょ"
    await say(club, club.owl, invented)
    assert "does not have" in club.panel(club.owl).text

    await paste(club, page, "ban", ordinary)
    await say(club, club.owl, ordinary)
    assert "has banned" in club.panel(club.owl).text
    await paste(club, page, "add", invented)
    await say(club, club.owl, invented)
    assert (await club.match(table_id)).state.history[-1].reading == invented


async def test_words_are_removed_by_spelling_or_reading(club, page):
    await paste(club, page, "add", "宇宙,そら\n林檎\nちいかわ")
    assert "✅ 林檎 (りんご)" in page.text
    await paste(club, page, "remove", "宇宙\nばなな")
    assert "ばなな is not on the list" in page.text
    await paste(club, page, "remove", "宇宙\nリンゴ")
    assert await listed(club) == [ListedWord("ちいかわ", "ちいかわ")]


async def test_a_ban_is_read_as_typed_and_reported_in_full(club, page):
    await paste(club, page, "ban", "ことば\n馬鹿、あほ\nどじ まぬけ\n市場")
    assert (
        "Banned 6 words.\nことば, 馬鹿 (ばか), あほ, どじ, まぬけ, 市場 (いちば, しじょう)"
        in page.text
    )
    for word in ("言葉", "馬鹿", "アホ", "manuke", "しじょう", "市場"):
        assert "has banned" in (await answer(club, club.owl, "word", word=word)).text
    await paste(club, page, "remove", "ことば、ばか あほ\nどじ、まぬけ、市場")
    assert await listed(club) == []


async def test_a_long_report_counts_what_it_leaves_out(club, page):
    await paste(club, page, "ban", " ".join(MANY[:700]))
    assert "Banned 700 words." in page.text
    assert f"{MANY[199]}, and 500 more" in page.text


async def test_the_forms_own_example_works_in_each_form(club, page):
    example = TEXT["ja"]("words.example")
    for purpose in ("add", "ban"):
        await paste(club, page, purpose, example)
        assert [word.reading for word in await listed(club)] == ["おしかつ", "ちいかわ"]
        await paste(club, page, "remove", example)
        assert await listed(club) == []


async def test_a_spreadsheet_s_file_is_imported_and_its_export_reads_back(club):
    club.fox.locale = "ja"
    page = await upload(
        club, "言葉,読み,状態\r\n推し活,おしかつ,許可\r\n猫,,禁止\r\n".encode("cp932")
    )
    assert "1語を登録しました。\n推し活（おしかつ）\n1語を禁止しました。\n猫（ねこ）" in page.text
    expected = [ListedWord("推し活", "おしかつ"), ListedWord("猫", "ねこ", False)]
    assert await listed(club) == expected
    (file,) = (await (await club.press(club.fox, page, "書き出す")).reply()).attachments
    await club.press(club.fox, page, "すべて削除")
    assert await listed(club) == expected
    await club.press(club.fox, page, "すべて削除")
    assert await listed(club) == []
    await upload(club, file.data)
    assert await listed(club) == expected


async def test_a_bad_file_says_why_and_changes_nothing(club):
    for data, why in (
        ("ねこ\nいぬ\nさる,@everyone\n".encode(), "Line 3: @\u200beveryone is not"),
        (b"PK\x03\x04", "Save it as CSV"),
        (b"\n", "no words"),
    ):
        assert why in (await upload(club, data)).text
    assert await listed(club) == []
    assert all(f"problem.{problem}" in TEXT["ja"] for problem in get_args(Problem))


async def test_a_large_file_is_not_downloaded_and_a_lost_one_is_reported(club, monkeypatch):
    async def fail(self):
        raise ConnectionResetError

    monkeypatch.setattr("discord.Attachment.read", fail)
    assert "too large" in (await upload(club, b"a" * (MOST_BYTES + 1))).text
    assert "could not download" in (await upload(club, b"a")).text


async def test_a_full_list_has_pages_takes_no_more_and_is_private(club):
    page = await upload(club, "\n".join(f"{word},{word}" for word in MANY[:MOST_WORDS]).encode())
    await club.press(club.fox, page, "Add them")
    assert "5,000 added" in page.text
    await club.press(club.fox, page, "Next")
    assert MANY[20] in page.text
    await club.submit(club.fox, await club.press(club.fox, page, "2 / 250"), "9999")
    assert MANY[MOST_WORDS - 1] in page.text
    await paste(club, page, "ban", f"{MANY[0]}\nねこ")
    assert "5,000 words in all" in page.text
    assert "0 banned" in page.text
    await paste(club, page, "ban", MANY[0])
    assert "1 banned" in page.text

    guild, stranger = elsewhere(club)
    theirs = await answer(club, stranger, "settings", guild.channel)
    await club.force(stranger, theirs, "settings:clear_words:")
    assert "None yet" in theirs.text
    assert len(await listed(club)) == MOST_WORDS


async def rulings(club):
    return {word.spelling: word.allowed for word in await listed(club)}


@pytest.mark.parametrize(
    "heading",
    ["禁止ワード", "NGワード", "【ＮＧワード一覧】", "禁止", "Banned words:", "NGワード,理由"],
)
async def test_a_list_with_a_heading_is_what_that_says(club, page, heading):
    await paste(club, page, "ban", "あほ")
    await upload(club, f"{heading}\n馬鹿\nあほ\n".encode())
    assert await rulings(club) == {"あほ": False, "馬鹿": False}


async def test_a_list_can_have_a_part_for_each(club):
    await upload(club, "追加する言葉\nちいかわ\n\n禁止\n馬鹿\nねこ,許可\n".encode())
    assert await rulings(club) == {"ちいかわ": True, "馬鹿": False, "ねこ": True}


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "euc_jp", "utf-16"])
@pytest.mark.parametrize(("choice", "allowed"), [("Add them", True), ("Ban them", False)])
async def test_a_plain_list_is_asked_about(club, encoding, choice, allowed):
    question = await upload(club, "馬鹿".encode(encoding))
    assert "added, or banned?\n馬鹿 (ばか)" in question.text and await listed(club) == []
    await club.press(club.fox, question, choice)
    assert await rulings(club) == {"馬鹿": allowed}


async def test_a_question_that_a_restart_has_lost_changes_nothing(club):
    question = await upload(club, "単語リスト\n馬鹿".encode())
    assert "1-word list" in question.text
    await club.restart()
    await club.press(club.fox, question, "Ban them")
    assert "send it again" in question.text and await listed(club) == []


@pytest.mark.parametrize("way", ["form", "plain file", "file"])
@pytest.mark.parametrize(
    ("choice", "after"),
    [
        ("Cancel", {"馬鹿": False}),
        ("Keep the bans", {"馬鹿": False, "ねこ": True}),
        ("Lift the bans", {"バカ": True, "ねこ": True}),
    ],
)
async def test_no_addition_lifts_a_ban_without_saying_so_first(club, page, way, choice, after):
    await paste(club, page, "ban", "馬鹿")
    if way == "form":
        await paste(club, page, "add", "バカ ねこ")
    else:
        page = await upload(club, ("バカ\nねこ" + ",許可" * (way == "file")).encode())
    if way == "plain file":
        await club.press(club.fox, page, "Add them")
    assert "would lift the ban on 1 word" in page.text and "馬鹿" in page.text
    assert await rulings(club) == {"馬鹿": False}
    await club.press(club.fox, page, choice)
    assert await rulings(club) == after


@pytest.mark.parametrize(
    ("typed", "banned"),
    [
        ("バカ・アホ・マヌケ", {"バカ", "アホ", "マヌケ"}),
        ("ﾊﾞｶ･ﾇﾍﾓﾗ", {"バカ", "ヌヘモラ"}),
        ("ハリー・ポッター", {"ハリーポッター"}),
        ("ジョン・スミス", {"ジョンスミス"}),
        ("monster killer", {"monster", "killer"}),
        ("stupid idiot", {"stupid", "idiot"}),
        ("馬鹿 monster", {"馬鹿", "monster"}),
    ],
)
async def test_each_word_of_a_line_is_banned(club, page, typed, banned):
    await paste(club, page, "ban", typed)
    assert await rulings(club) == dict.fromkeys(banned, False)
    await paste(club, page, "remove", typed)
    assert await listed(club) == []


async def test_the_bot_never_says_a_banned_example_even_at_a_table_already_open(club, page):
    table = await Seated.at(club, {}, humans=4, themes=("春",))
    (spring,) = (theme.words for theme in themes() if theme.name == "春")
    await paste(club, page, "ban", " ".join(word.reading for word in spring[1:]))
    await table.stage(replace(await table.state(), wall=""))
    await finish(club, table.id)
    (examples,) = (line for line in club.public_text().splitlines() if spring[0].spelling in line)
    assert examples.endswith(f": {spring[0].spelling}")
