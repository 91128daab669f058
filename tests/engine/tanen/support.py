"""Mad Tanen for tests: the conformance hooks, and a short way to set up a position."""

from msgspec.structs import replace

from engine.options import Options
from engine.rng import derive_seed
from engine.tanen import cards
from engine.tanen.actions import Abstain, Allow, Argue, Next, Object, Say, Vote
from engine.tanen.game import GAME
from engine.words.verdict import Verdict
from tests.engine.driving import Driver


def check_pieces(state):
    groups = (*state.hands, *state.discards, *state.taken, *state.bonus_cards)
    assert cards.in_order("".join(groups) + state.deck + state.face_up) == cards.DECK
    for pile, taken, bonus in zip(state.piles, state.taken, state.bonus_cards, strict=True):
        real = len(taken) + len(bonus)
        assert pile == real or (pile > real and not state.deck)


def reshuffle_hidden(state, seat, rng):
    """Redeal the deck, every bonus card, and the other seats' hands and discards."""
    others = [other for other in range(len(state.hands)) if other != seat]
    # The score at the end of a game shows every hand.
    hidden = {"hands": [] if state.result else others, "discards": others}
    hidden["bonus_cards"] = range(len(state.hands))
    groups = {field: list(getattr(state, field)) for field in hidden}
    places = [(groups[field], owner) for field, owners in hidden.items() for owner in owners]
    pool = rng.shuffled(state.deck + "".join(group[owner] for group, owner in places))
    for group, owner in places:
        group[owner] = cards.in_order(pool.pop() for _ in group[owner])
    return replace(
        state,
        seed=derive_seed(rng.below(1 << 32)),
        deck="".join(pool),
        **{field: tuple(group) for field, group in groups.items()},
    )


def human_action(state, seat, rng):
    match state.phase:
        case "speak":
            reading = state.kana + "".join(rng.sample(cards.DECK, 1 + rng.below(4)))
            doubtful = say(reading, "vote", appeal=rng.choice(["", "count", "ask"]))
            return rng.choice([say(reading), say(reading, familiar=False), doubtful])
        case "object":
            return rng.choice([Object(), Allow()])
        case "vote":
            return rng.choice([Vote(yes=True), Vote(yes=False), Abstain(), Argue("it is real")])
        case "next":
            return Next(stop=rng.below(3) == 0)
    return None


def say(reading, decision="accept", *, familiar=True, spelling="", reason=None, appeal=""):
    if decision == "vote":
        reason, familiar = reason or "unknown", False
    return Say(Verdict(decision, reason, spelling or reading, reading, familiar=familiar), appeal)


def new_match(seats=4, *, humans=None, preset="full", seed=0, extras=None, **rules):
    """`humans` is how many seats, from seat 0, are human. By default all are."""
    seated = [humans is None or seat < humans for seat in range(seats)]
    return GAME.setup(Options(preset, rules, extras or {}), seated, derive_seed(seed))


def position(hands="あいう かきく さしす たちつ", kana="ね", *, turn=0, **table):
    """A game that seat 0 has dealt, with these hands, where `turn` must start with `kana`."""
    hands = tuple(cards.in_order(hand) for hand in hands.split())
    state = new_match(len(hands), **table).state
    rest = cards.without(cards.DECK, "".join(hands))
    return replace(
        state,
        phase="speak",
        dealer=0,
        turn=turn,
        turn_id=state.prompt_id,
        kana=kana,
        hands=hands,
        deck=rest,
    )


class Match(Driver):
    game = GAME
    check_pieces = staticmethod(check_pieces)

    def refusal(self, seat, action):
        return super().refusal(seat, action).code

    @property
    def events(self):
        """The events of the last step."""
        return self.steps[-1].events if self.steps else ()

    @property
    def facts(self):
        return [event.fact for event in self.events]

    @property
    def outcome(self):
        return GAME.outcome(self.state)
