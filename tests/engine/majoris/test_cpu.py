import pytest
from msgspec.structs import replace

from engine.majoris.cpu.judgement import Judge
from engine.majoris.cpu.search import BUILDER, MARGIN
from engine.majoris.cpu.world import Guesser
from engine.majoris.facts import GameScore, Standing
from engine.majoris.game import GAME
from engine.majoris.legal import broken_rule
from engine.majoris.model import Place, PlaySkull, Scrap
from engine.majoris.scoring import areas_on
from engine.options import Options
from engine.rng import Rng, derive_seed
from tests.engine.majoris.support import act, play_match, position


def choose(state, level="hard"):
    return GAME.choose(GAME.view(state, 0), level, Rng(derive_seed("test")))


def open_handed(rows, *hands, **options):
    return position(rows, *hands, exposed=tuple(map(tuple, hands)), **options)


@pytest.mark.parametrize("preset", ["full", "quick"])
def test_the_search_board_follows_the_rules(preset):
    rng = Rng(derive_seed("guess"))
    for step in play_match(["random", "normal", "easy"], 2, Options(preset)):
        state, seat = step.state, step.state.table.turn
        if state.table.result:
            continue
        guesser = Guesser(GAME.view(state, seat), MARGIN)
        world = guesser.deal(rng)
        assert tuple(map(len, world.hands)) == tuple(map(len, state.hands))
        assert sorted(sum(world.hands, world.deck)) == sorted(sum(state.hands, state.deck))
        plays = [play for _, play in Judge(world, BUILDER, wide=True).rated()]
        for play in plays:
            assert broken_rule(state.table, state.hands[seat], play.move(guesser.grid)) is None
        play = rng.choice(plays)
        world.advance(play)
        state = replace(state, humans=(True,) * 3)  # Holds the board when the game ends.
        table = act(state, play.move(guesser.grid))[0].table
        found = [g for groups in world.forest.groups.values() for g in groups if g.size >= 3]
        assert {(guesser.grid.cells(g.cells), g.worth, g.claim[1]) for g in found} == {
            (a.cells, a.points, -1 if a.owner is None else a.owner) for a in areas_on(table)
        }


@pytest.mark.parametrize("level", ["random", "easy", "normal", "hard"])
@pytest.mark.parametrize("hands", [["CCC"], ["CCC", "MMM"]])
def test_every_level_scraps_when_it_must(level, hands):
    assert choose(position("CSC", *hands, deck="MMMMMM"), level) == Scrap("C")


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_it_takes_the_better_area_with_its_last_tile(level):
    state = open_handed("FFFSFFFP", "F", "")
    assert act(state, choose(state, level))[0].table.standings[0].points == 32


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_it_does_not_strand_a_doubler(level):
    assert choose(open_handed("SFFF", "FX", ""), level).tile == "X"


def test_hard_takes_the_area_that_cannot_be_taken_back():
    state = open_handed("KKKKK KFFF.KFFFF KKKKS", "F", "F")
    assert choose(state) == Place("F", (4, 1))


def test_hard_blocks_the_last_way_into_its_area():
    state = open_handed("KKKKK KFFF. KKKKS", "M", "F", markers=[(0, (1, 1))])
    assert choose(state) == Place("M", (4, 1))


def test_hard_splits_an_area_that_it_has_no_marker_to_take():
    state = open_handed("OOOOOOO S", "K", "", markers=[(1, (0, 0))], left=(0, 2))
    move = choose(state)
    assert isinstance(move, PlaySkull)
    assert act(state, move)[0].table.standings[1].points == 0


def test_hard_gives_up_points_to_graduate():
    def after_two_games(points):
        return Standing((GameScore(points, 0, (0, 3, 3), ("F", "O"), 0, 0),) * 2)

    standings = (after_two_games(0), after_two_games(50))
    state = open_handed("MMMSOOO ...S M.OS", "K", "", game=3, standings=standings)
    assert GAME.outcome(act(state, choose(state))[0]).ranks == (1, 2)
    quick = open_handed("MMMSOOO ...S M.OS", "K", "", preset="quick")
    assert act(quick, choose(quick))[0].table.standings[0].majorities == ("O",)
