import pytest
from msgspec.structs import replace

from bot.store import servers
from bot.tables.choices import opening_options
from bot.ui.text import LANGUAGES
from cogs.settings import VERBS, games, general
from cogs.settings.page import TEXT
from cogs.settings.zones import COMMON, find_zone, place_name
from engine.mahjong.cards import turn_up
from engine.mahjong.themes import themes
from engine.options import Options
from tests.cogs.records.support import answer, clicked, dump, elsewhere, pick
from tests.harness.club import control


@pytest.fixture
async def page(club):
    return await answer(club, club.fox, "settings")


async def stored(club):
    return await servers.load_settings(club.database, club.guild.id)


async def fill(club, page, button, typed):
    await club.submit(club.fox, await club.press(club.fox, page, button), typed)


async def test_only_a_manager_may_use_any_control_at_that_moment(club, page):
    assert page.ephemeral
    command = club.discord.commands["settings"]
    assert int(command["default_member_permissions"]) == 1 << 5
    assert "Manage Server" in (await answer(club, club.owl, "settings")).text
    club.guild.managers.discard(club.fox)
    for verb in VERBS:
        reply = await clicked(club, club.fox, page, f"settings:{verb}:tanen", ["quick"])
        assert "Manage Server" in reply.text, verb
    assert await dump(club.database, "servers") == {"servers": []}


async def test_altered_controls_change_nothing(club, page):
    before = await stored(club)
    for verb in (*VERBS, "", "nonsense"):
        for argument in ("../x", "tanen"):
            await club.force(club.fox, page, f"settings:{verb}:{argument}", ["1=1"])
    after = await stored(club)
    assert (after.language, after.time_zone, after.channels) == (None, before.time_zone, ())
    for presenter in club.bot.services.presenters.values():
        now, then = (opening_options(presenter.game, settings) for settings in (after, before))
        assert (now.preset, now.rules) == (then.preset, then.rules)


async def test_every_page_opens_in_japanese(club):
    club.fox.locale = "ja"
    page = await answer(club, club.fox, "settings")
    assert any(button["custom_id"] == "results-csv:" for button in page.buttons)
    for name in ("タイムゾーン", "チャンネル", "サーバーの言葉", "麻雀のお題"):
        await club.press(club.fox, page, name)
        assert page.embeds[0]["title"].startswith(name)
        await club.press(club.fox, page, "戻る")
    for game in ("tanen", "mahjong", "majoris"):
        assert "初期ルール" in (await pick(club, club.fox, page, "game", game)).text
        await club.press(club.fox, page, "settings:home:")


async def test_language_and_default_rules_reach_this_server_s_lobbies_alone(club, page):
    await pick(club, club.fox, page, "language", "ja")
    await pick(club, club.fox, page, "game", "tanen")
    await pick(club, club.fox, page, "preset", "quick")
    await pick(club, club.fox, page, "rule", "turn_seconds=60")

    friends = {club.guild.id: club.elk}

    async def lobby(person, channel=None):
        opened = await club.lobby("tanen", [person], preset=None, channel=channel)
        await club.press(friends[opened.channel.guild.id], opened, control(opened, "join"))
        pace = next(c for c in opened.controls if ":pace:" in c["custom_id"])
        return opened.text + next(o["label"] for o in pace["options"] if o["default"])

    chosen = await lobby(club.owl)
    assert "1ゲーム" in chosen and "1手60秒" in chosen
    guild, stranger = elsewhere(club)
    friends[guild.id] = club.discord.add_person("friend", guild)
    assert "30 s a turn" in await lobby(stranger, guild.channel)
    await club.press(club.fox, page, "Reset")
    assert "1手30秒" in await lobby(club.cat)


async def test_a_server_can_choose_the_full_match_and_its_themes_alone_do_not(club, page):
    themed = {"mahjong": Options(extras={"themes": ("部活",)})}
    await servers.change_settings(
        club.database, club.guild.id, lambda s: replace(s, options=themed)
    )
    assert "One hand" in (await club.lobby("mahjong", [club.owl], preset=None)).text
    await pick(club, club.fox, page, "game", "mahjong")
    await pick(club, club.fox, page, "preset", "full")
    assert "Full" in (await club.lobby("mahjong", [club.cat], preset=None)).text


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        (" europe/PARIS ", "Europe/Paris"),
        ("new york", "America/New_York"),
        ("ＪＳＴ", "Asia/Tokyo"),
        ("UTC+9", "Etc/GMT-9"),
        ("GMT-05:00", "Etc/GMT+5"),
        *((zone, zone) for zone in COMMON[-2:]),
        *((bad, None) for bad in ("", "UTC+15", "+5:30", "../etc/passwd", "Asia", "localtime")),
    ],
)
def test_a_zone_is_found_by_what_people_call_it(typed, zone):
    assert find_zone(typed) == zone


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_name_in_the_menu_can_be_typed(language):
    for zone in COMMON:
        assert find_zone(place_name(zone, TEXT[language])) == zone
    assert find_zone("ろんどん") == find_zone("ﾛﾝﾄﾞﾝ") == "Europe/London"


async def test_the_time_zone_is_picked_or_typed(club, page):
    await club.press(club.fox, page, "Time zone")
    await club.select(club.fox, page, "London")
    await fill(club, page, "Type another", "Torronto")
    assert "Did you mean `America/Toronto`" in page.text
    await fill(club, page, "Type another", "@everyone")
    assert "Write it like" in page.text
    assert (await stored(club)).time_zone == "Europe/London"
    await fill(club, page, "Type another", "utc-3")
    assert "UTC-3 (now 05:00)" in page.text


async def test_tables_open_only_in_the_listed_channels(club, page):
    room = club.discord.add_channel(club.guild, "games")
    await club.press(club.fox, page, "Channels")
    await club.select(club.fox, page, room, menu="settings:add_channels:")
    assert "can't open" in (await answer(club, club.owl, "tanen")).text
    assert "Players" in (await answer(club, club.owl, "tanen", room)).text
    more = [club.discord.add_channel(club.guild, f"room{n}") for n in range(general.MOST_CHANNELS)]
    await club.select(club.fox, page, *more, menu="settings:add_channels:")
    assert "Nothing was changed" in page.text
    await club.select(club.fox, page, "#games", menu="settings:drop_channels:")
    assert "Players" in (await answer(club, club.cat, "tanen")).text


async def test_themes_are_bounded_and_shown_as_typed(club, page):
    await club.press(club.fox, page, "Mahjong themes")
    await fill(club, page, "Add themes", "**部室** @everyone\n\n夏\n夏")
    assert "\\*\\*部室\\*\\* @\u200beveryone" in page.text
    for typed, why in (
        ("冬\n" + "あ" * 31, "too long"),
        ("\n".join(map(str, range(24))), "25 themes at most"),
    ):
        await fill(club, page, "Add themes", typed)
        assert why in page.text
    await club.select(club.fox, page, "夏")
    await club.force(club.fox, page, "settings:reset:mahjong")
    assert games.themes_of(await stored(club)) == ("**部室** @everyone",)


async def test_a_server_s_theme_is_dealt(club, page, monkeypatch):
    own = ("<@1> の好物", "部室")
    await club.press(club.fox, page, "Mahjong themes")
    await fill(club, page, "Add themes", "\n".join(own))
    hands = range(1, len(themes()) // 2 + 2)
    state = (await club.match(await club.table("mahjong", [club.owl]))).state
    assert set(own) <= {c.name for n in hands for c in turn_up(state.seed, n, state.own_themes)}

    monkeypatch.setattr("engine.mahjong.cards._deck", dict)
    await club.table("mahjong", [club.cat])
    assert "部室" in club.panel(club.cat).text
    assert "<@1>" not in club.public_text() + club.panel(club.cat).text
