"""Every game's screens, through random play: they fit Discord, and give nothing away."""

import re
from dataclasses import replace as changed
from itertools import combinations, pairwise

import pytest
from msgspec.structs import replace

from bot.screens.lobby import lobby_screen
from bot.screens.panel import panel_screen, private_scene
from bot.screens.panel_state import PanelState
from bot.screens.presenter import Show
from bot.screens.recap import tell
from bot.screens.scene import Scene
from bot.screens.table import channel_screen, public_scene
from bot.tables.match import Change, Match
from bot.tables.model import Player, Table
from bot.tables.purpose import Guided
from bot.ui.screen import Card, Screen
from bot.ui.text import LANGUAGES
from engine.game import Refusal, Step, public
from engine.options import Options
from engine.rng import Rng, derive_seed
from tests.engine.playouts import (
    GAMES,
    load_game,
    make_move,
    random_play,
    random_table,
    sample_moments,
    support,
)
from tests.harness.screens import assert_fits
from tests.model_game import game as race

LONGEST_NAME = "@everyone_*`|" + "_" * 19
TABLES = [(game, seats) for game in GAMES for seats in load_game(game).seat_counts]


@pytest.fixture(autouse=True)
async def with_the_model_game(unconnected):
    await unconnected.load_extension("tests.model_game.cog")


def table_for(game, players, language, **fields):
    return Table(
        id="abcdefghij",
        game=game,
        guild_id=1,
        channel_id=2,
        language=language,
        created_at=0,
        seed=b"",
        players=tuple(players),
        **fields,
    )


def played(game, seats, language, **fields):
    """Each moment of a random match, with the loaded table of that moment."""
    setting = random_table(game, seats, house_rules=True)
    match = Match(table_for(game, (), language, status="playing", **fields), load_game(game))
    for moment in random_play(setting):
        players = tuple(
            Player(seat + 1, LONGEST_NAME, language) if human else Player(level="normal")
            for seat, human in enumerate(moment.humans)
        )
        change = Change(replace(match.table, players=players), Step(moment.state, moment.events))
        match = match.after(change, 1_800_000_000)
        yield moment, match


def sampled(game, seats, language, **fields):
    pairs = list(played(game, seats, language, **fields))
    chosen = {id(m) for m in sample_moments(load_game(game), [m for m, _ in pairs], each=3)}
    return [match for moment, match in pairs if id(moment) in chosen]


def screen_for(presenter, match, seat):
    if seat is None:
        return channel_screen(presenter, match)
    return panel_screen(presenter, match, seat, PanelState(), in_dm=False)


def viewers(match):
    return [None, *(seat for seat, player in enumerate(match.table.players) if player.user_id)]


@pytest.mark.parametrize(("game", "seats"), TABLES)
async def test_hidden_pieces_change_no_other_screen(unconnected, game, seats):
    presenter = unconnected.presenter_named(game)
    rng, differences = Rng(derive_seed(game, seats)), 0
    for match in sampled(game, seats, "ja"):
        for seat in viewers(match):
            state = support(game).reshuffle_hidden(match.state, seat, rng)
            differences += state != match.state
            other = changed(match, state=state)
            assert screen_for(presenter, other, seat) == screen_for(presenter, match, seat)
    assert differences


def alike_steps(game, seats):
    """Pairs of steps that only hidden pieces tell apart, each with the seat that they hide from."""
    rules, rng = load_game(game), Rng(derive_seed(game, seats))
    setting = random_table(game, seats)
    deals = [rules.setup(setting.options, setting.humans, derive_seed(n)) for n in range(40)]
    yield from ((None, one, other) for one, other in combinations(deals, 2))
    for before, after in pairwise(random_play(setting)):
        for seat in (None, rng.below(seats)):
            state = support(game).reshuffle_hidden(before.state, seat, rng)
            other = make_move(rules, state, after.seat, after.move)
            if not isinstance(other, Refusal):
                yield seat, Step(after.state, after.events), other


def assert_narration_hides(presenter, seats):
    """Where a seat's views of two steps are the same, so is all that it is told of them."""
    game, compared = presenter.game, 0
    players = [Player(seat + 1, f"p{seat}") for seat in range(seats)]
    blank = Match(table_for(game.name, players, "ja", status="playing"), game)

    def told(step, seat):
        match = blank.after(Change(blank.table, step), 0)
        scene = changed(public_scene(presenter, match.table), seat=seat)
        return [tell(presenter, heard, scene) for heard in match.heard(match.recent[-1], seat)]

    for seat, one, other in alike_steps(game.name, seats):
        if one.state != other.state and game.view(one.state, seat) == game.view(other.state, seat):
            compared += 1
            assert told(one, seat) == told(other, seat)
    assert compared


@pytest.mark.parametrize("game", GAMES)
async def test_hidden_pieces_change_nothing_that_is_told(unconnected, game):
    presenter = unconnected.presenter_named(game)
    assert_narration_hides(presenter, presenter.game.seat_counts[-1])


async def test_a_secret_told_aloud_is_noticed(unconnected, monkeypatch):
    monkeypatch.setattr(race, "private", lambda seat, fact: public(fact))
    with pytest.raises(AssertionError, match="わな"):
        assert_narration_hides(unconnected.presenter_named("race"), 2)


@pytest.mark.parametrize("pictures", [True, False])
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
async def test_the_fullest_table_fits_discord(unconnected, game, language, pictures):
    presenter = unconnected.presenter_named(game)
    seats = presenter.game.seat_counts[-1]
    for match in sampled(game, seats, language, can_attach=pictures, purpose=Guided()):
        for seat in viewers(match):
            screen = screen_for(presenter, match, seat)
            assert_fits(screen)
            assert pictures or not any(card.picture for card in screen.cards)
            assert "@everyone" not in screen.content + "".join(card.text for card in screen.cards)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
async def test_every_fact_can_be_told_and_replayed(unconnected, game, language):
    presenter = unconnected.presenter_named(game)
    facts, told = [], 0
    for moment, match in played(game, presenter.game.seat_counts[-1], language):
        scene = public_scene(presenter, match.table)
        facts += [event.fact for event in moment.events]
        for heard in match.heard(match.recent[-1], None):
            if item := tell(presenter, heard, scene):
                told += 1
                assert_fits(
                    Screen(cards=(item,)) if isinstance(item, Card) else Screen(content=item)
                )
    cards = presenter.narrator.replay(facts, scene)
    assert told and len(cards) > 2
    for card in cards:
        assert_fits(Screen(cards=(card,)))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
async def test_a_hint_can_be_shown_whenever_it_is_offered(unconnected, game, language):
    presenter, hints = unconnected.presenter_named(game), []
    for match in sampled(game, presenter.game.seat_counts[-1], language):
        for seat in viewers(match)[1:2]:
            view = match.view(seat)
            if advise := presenter.game.adviser(view):
                scene = private_scene(presenter, match, seat, PanelState())
                hints.append(presenter.coach.hint(advise(view), view, scene))
    assert hints
    assert Show() not in hints


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("preset", ["full", "quick"])
@pytest.mark.parametrize("game", GAMES)
async def test_a_full_lobby_fits_discord(unconnected, game, preset, language):
    presenter = unconnected.presenter_named(game)
    cpus = [Player(level="hard")] * (presenter.game.seat_counts[-1] - 1)
    table = table_for(game, [Player(1, LONGEST_NAME), *cpus], language, options=Options(preset))
    assert_fits(lobby_screen(presenter, table))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
async def test_narration_has_no_markup_unless_its_text_adds_it(unconnected, game, language):
    presenter, told = unconnected.presenter_named(game), []
    for _, match in played(game, presenter.game.seat_counts[-1], language):
        for seat in viewers(match):
            scene = Scene(match.table, presenter.catalog.plain(language), seat)
            told += (tell(presenter, heard, scene) for heard in match.heard(match.recent[-1], seat))
    cards = [item for item in told if isinstance(item, Card)]
    parts = [text for card in cards for text in (card.title, card.text, card.footer)]
    parts += [text for card in cards for field in card.fields for text in (field.name, field.text)]
    text = "\n".join([*parts, *(item for item in told if isinstance(item, str))])
    assert LONGEST_NAME in text
    assert not re.findall(r"\\|\*\*|-# |##|\]\(|`", text.replace(LONGEST_NAME, ""))


async def test_a_scene_holds_neither_the_seed_nor_the_state(unconnected):
    (_, match), *_ = played("tanen", 3, "ja")
    table = replace(match.table, seed=b"secret")
    scene = public_scene(unconnected.presenter_named("tanen"), table)
    assert b"hands" in bytes(table.state)
    assert (scene._table.seed, bytes(scene._table.state)) == (b"", b"null")
