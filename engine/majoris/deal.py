"""Setting up one game, and which of its tiles a seat has not seen."""

from collections import Counter

from engine.game import Event, Step, private, public
from engine.majoris.board import CAT, MATERIALS, SPECIALS, TILES, Tile
from engine.majoris.facts import Drew, Fact, GameStarted, Standing
from engine.majoris.model import HAND_SIZE, Hand, Rules, State, Table, View
from engine.rng import Rng, derive_seed

# By number of players: how many moths, mushrooms, ore, cats and specials.
_MIX = {1: (7, 7, 7, 6, 3), 2: (12, 12, 12, 12, 4), 3: (14, 14, 14, 14, 5), 4: (16, 16, 16, 16, 6)}
_SMALL_MIX = _MIX | {2: (7, 7, 7, 5, 3), 3: (8, 8, 8, 6, 3), 4: (9, 9, 9, 7, 3)}
_SMALL_GAMES_MIX = _MIX | {2: (5, 5, 5, 2, 3), 3: (5, 5, 5, 2, 3), 4: (6, 6, 5, 1, 3)}


def in_order(tiles: Hand) -> Hand:
    return tuple(sorted(tiles, key=TILES.index))


def _mix(rules: Rules) -> tuple[int, ...]:
    mixes = _SMALL_GAMES_MIX if rules.small_games else _SMALL_MIX if rules.small_deck else _MIX
    return mixes[rules.seats]


def tiles_in_play(rules: Rules, specials: tuple[Tile, ...]) -> tuple[Tile, ...]:
    """Their order decides a seed's deal."""
    *counts, cats, _ = _mix(rules)
    laps = range(max(counts))
    materials = (m for lap in laps for m, n in zip(MATERIALS, counts, strict=True) if lap < n)
    cat: Hand = (CAT,)
    return (*materials, *cat * cats, *specials)


def deal(
    rules: Rules,
    standings: tuple[Standing, ...],
    humans: tuple[bool, ...],
    seed: bytes,
    *,
    first: int,
    prompt_id: int,
) -> Step[State, Fact]:
    """Start the game that follows those in `standings`."""
    seats, game = rules.seats, len(standings[0].games) + 1
    rng = Rng(derive_seed(seed, "game", game))
    more_specials = _mix(rules)[-1] - len(SPECIALS)
    specials = in_order((*SPECIALS, *rng.sample(SPECIALS, more_specials)))
    tiles = tuple(rng.shuffled(tiles_in_play(rules, specials)))
    dealt = seats * HAND_SIZE
    hands = tuple(in_order(tiles[top : top + HAND_SIZE]) for top in range(0, dealt, HAND_SIZE))
    deck = tiles[dealt:]
    # Every turn shortens the deck by exactly one, so the order is known from the start.
    end_order = () if rules.solo else tuple((first + len(deck) + n) % seats for n in range(seats))
    table = Table(
        rules=rules,
        standings=standings,
        game=game,
        first=first,
        end_order=end_order,
        specials=specials,
        turn=first,
        markers_left=(0,) * seats,
        exposed=((),) * seats,
    )
    return opening(State(table, hands, deck, humans, seed, prompt_id))


def opening(state: State) -> Step[State, Fact]:
    """Announce a game that has just been dealt."""
    table, rules = state.table, state.table.rules
    started = GameStarted(
        table.game,
        rules.games,
        rules.seats,
        table.first,
        table.end_order,
        table.specials,
        len(state.deck),
        table.board,
    )
    events: list[Event[Fact]] = [public(started)]
    events += [private(seat, Drew(seat, hand, hand)) for seat, hand in enumerate(state.hands)]
    return Step(state, tuple(events))


def unseen_tiles(view: View) -> dict[Tile, int]:
    """How many of each kind are in the deck or another hand, besides those known to be there."""
    table, rules = view.table, view.table.rules
    seen = Counter[str]("".join(table.board.rows))
    known = (view.hand if seat == view.seat else hand for seat, hand in enumerate(table.exposed))
    for tiles in (*known, table.removed, table.waiting or ""):
        seen.update(tiles)
    seen.update(tile for _, tile in view.own_discards)
    in_play = Counter(tiles_in_play(rules, table.specials))
    return {tile: max(0, count - seen[tile]) for tile, count in in_play.items()}
