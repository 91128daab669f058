"""Majoris's facts in words, as they happen and in a replay."""

from msgspec.structs import replace

from bot.tables.scene import Scene
from bot.ui.screen import Card, Field
from cogs.majoris import scores, wording
from cogs.majoris.board_card import with_board
from cogs.majoris.sketch import Sketch, cells_of
from cogs.majoris.wording import player, tile, tiles
from engine.majoris import facts
from engine.majoris.replay import Frame


def _game_started(fact: facts.GameStarted, scene: Scene) -> str:
    if fact.seats == 1:
        return scene.text("told.solo")
    return scene.text(
        "told.game_of" if fact.games > 1 else "told.game",
        game=fact.game,
        name=player(fact.first, scene),
        specials=wording.icons(fact.specials),
    )


def _shift(shift: facts.Shift, mover: int, scene: Scene) -> str:
    text = scene.text
    losers = [seat for seat in shift.old_owners if seat not in (mover, *shift.new_owners)]
    is_claim = mover in shift.new_owners and not wording.is_solo(scene)
    if is_claim and (losers or mover not in shift.old_owners):
        kind = "took" if losers else "claimed"
    elif not shift.before or not shift.after:
        kind = "made" if shift.after else "broke"
    elif shift.before != shift.after:
        kind = "changed"
    else:
        return ""
    return text(
        f"shift.{kind}",
        material=wording.tile_name(shift.material, scene),
        before="+".join(map(str, shift.before)),
        after="+".join(map(str, shift.after)),
        names=text("and").join(player(seat, scene) for seat in losers),
    )


def _move(fact: facts.Placed | facts.SkullPlayed, scene: Scene) -> str:
    text = scene.text
    if isinstance(fact, facts.Placed):
        key, discard = "told.placed", fact.discard
    else:
        key, discard = "told.covered" if fact.destination is None else "told.moved", None
    notes = [said for shift in fact.shifts if (said := _shift(shift, fact.seat, scene))]
    # A note on an area names the material, so the line can spare the word.
    shown = wording.EMOJI[fact.tile] if notes else tile(fact.tile, scene)
    line = text(key, name=player(fact.seat, scene), tile=shown)
    if not any(fact.seat in shift.new_owners for shift in fact.shifts):
        notes += [text("told.marked")] * fact.marked
        if fact.flipped:
            notes.append(text("told.flipped", signs=wording.signs(m.seat for m in fact.flipped)))
    if discard:
        notes.append(text("told.discarded", tile=wording.EMOJI[discard]))
    return line + (text("aside", text=text("semicolon").join(notes)) if notes else "")


def concerns(fact: facts.Fact, seat: int) -> bool:
    match fact:
        case facts.Placed() | facts.SkullPlayed() if fact.seat != seat:
            return any(seat in shift.old_owners for shift in fact.shifts)
        case facts.Passed() | facts.PickedUp() | facts.Buried(came_back=True):
            return fact.seat == seat
    return False


def narrate(fact: facts.Fact, scene: Scene) -> str | Card | None:
    text = scene.text
    match fact:
        case facts.GameStarted():
            return _game_started(fact, scene)
        case facts.Placed() | facts.SkullPlayed():
            return _move(fact, scene)
        case facts.Buried(came_back=True):
            return text("told.came_back", tile=tile(fact.tile, scene))
        case facts.Scrapped():
            shown = {"hand": tiles(fact.hand, scene), "tile": tile(fact.tile, scene)}
            return text("told.scrapped", name=player(fact.seat, scene), **shown)
        case facts.Passed():
            return text("told.passed", name=player(fact.seat, scene))
        case facts.PickedUp():
            return text(
                "told.picked_up", name=player(fact.seat, scene), tile=tile(fact.tile, scene)
            )
        case facts.EndPhaseBegan() if scene.seat is not None:
            return text("brief.end_phase_began")
        case facts.EndPhaseBegan():
            last = player(fact.order[-1], scene)
            return text("told.end_phase", order=wording.seat_order(fact.order), name=last)
        case facts.GameScored():
            return scores.score_card(fact, scene)
        case facts.MatchEnded():
            return scores.exam_card(fact, scene)
    return None


def _revealed(fact: facts.Fact, scene: Scene) -> str:
    if isinstance(fact, facts.Buried):
        return scene.text("replay.buried", tile=tile(fact.tile, scene))
    told = narrate(fact, scene)
    return told.text if isinstance(told, Card) else told or ""


def replay_card(frame: Frame, scene: Scene) -> Card:
    first, *rest = frame.facts
    afterwards = [_revealed(fact, scene) for fact in rest]
    if isinstance(first, facts.GameScored):
        card = scores.score_card(first, scene)
        return replace(card, text=wording.lines(*afterwards, card.text))
    hands = tuple(
        Field(
            scene.text("score.seat", name=player(seat, scene), points=frame.points[seat]),
            tiles(frame.hands[seat], scene) or "—",
        )
        for seat in scene.seats
    )
    card = Card(
        title=scene.text("replay.title", game=frame.game),
        text=wording.lines(_revealed(first, scene), *afterwards),
        fields=hands,
        colour=wording.COLOUR,
    )
    return with_board(card, Sketch(frame.board, frame.markers, spotlit=cells_of(first)), scene)
