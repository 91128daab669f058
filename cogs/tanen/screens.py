"""Mad Tanen's table and a player's panel."""

from collections.abc import Iterator, Sequence

from bot.screens import votes
from bot.screens.scene import PanelStep, Scene
from bot.ui.markup import escape
from bot.ui.screen import Button, Card, Field, Option, Row, Screen, Select, Style, button_rows
from cogs.tanen import narration
from cogs.tanen.narration import COLOUR, best_word_card, narrate, score_card, valued_cards
from cogs.tanen.overview import hand_fields, overview_picture, pile_gauge, seat_lines
from engine.tanen import cards
from engine.tanen.doubt import count, is_open_to_onlookers
from engine.tanen.facts import Fact, GameScored, WordPlayed
from engine.tanen.hints import best_word
from engine.tanen.model import ONE_GAME, Doubt
from engine.tanen.replay import Frame, frames
from engine.tanen.requests import is_speaker
from engine.tanen.view import View


class Unvouched(PanelStep, frozen=True):
    """A word that was refused for want of voters."""

    spelling: str
    reading: str


def _rule(view: View, word: Doubt, scene: Scene) -> str:
    if view.seat is not None and view.seat == word.objector and view.seat in view.waiting:
        return scene.text("vote_rule.objector")
    if view.turn in view.waiting:
        return scene.text("vote_rule.appeal")
    rule = scene.text("vote_rule.backed" if word.reason == "objection" else "vote_rule.unbacked")
    is_invited = view.seat is None and is_open_to_onlookers(view)
    return rule + scene.text("vote.onlookers") * is_invited


def _doubt_question(view: View, word: Doubt, scene: Scene) -> str:
    text = scene.text
    asked = text(
        f"now.{view.phase}",
        name=scene.name(view.turn),
        word=narration.word(word.spelling, word.reading, scene),
    )
    lines = [asked, votes.gloss(word.written, word.reading, text)]
    if view.phase == "object":
        is_rare = word.written or not view.rules.object_to_any
        lines.append(text("doubt.rare" if is_rare else "doubt.any"))
    else:
        tally = text("vote.aside", note=votes.counted(count(view, word), text))
        lines += [
            text(f"doubt.{word.reason}") + tally,
            votes.argued(view.turn, word.argument, scene),
            text.styled("-# {}", _rule(view, word, scene)),
        ]
    return "\n".join(filter(None, lines))


def speakers_buttons(view: View, word: Doubt, scene: Scene) -> tuple[Button, ...]:
    argue = () if word.argument else (votes.argue_button(scene),)
    withdraw = Button(scene.text("button.withdraw"), scene.control("withdraw"))
    return (*argue, withdraw) if view.turn in view.waiting else argue


def appeal_buttons(scene: Scene) -> tuple[Button, ...]:
    if not isinstance(step := scene.step, Unvouched):
        return ()
    return votes.appeal_buttons(scene, f"{step.reading}:{step.spelling}")


class WhichReading(PanelStep, frozen=True):
    spelling: str
    readings: tuple[str, ...]


_ANSWERS: dict[str, tuple[tuple[str, Style, str], ...]] = {
    "speak": (("say", "success", "💬"),),
    "object": (("allow", "success", ""), ("object", "secondary", "✋")),
    "vote": (("yes", "secondary", "⭕"), ("no", "secondary", "❌")),
    "next": (("next_game", "success", ""), ("stop", "danger", "")),
}


def _card(view: View, scene: Scene, body: str) -> Card:
    text, target = scene.text, view.rules.target
    is_match = target != ONE_GAME
    return Card(
        title=text("table.title", game=view.game) if is_match else text("game.title"),
        text=body,
        footer=text("table.legend") + (text("table.target", target=target) if is_match else ""),
        colour=COLOUR,
    )


def _deadline(view: View, scene: Scene) -> str:
    seats = [view.seat] if view.seat in view.waiting else view.waiting
    moment = next(filter(None, map(scene.clock, seats)), "")
    return moment and scene.text(f"time_up.{view.phase}", clock=moment)


def situation(view: View, scene: Scene) -> str:
    text, is_asked = scene.text, view.seat in view.waiting
    if view.doubt is not None:
        return _doubt_question(view, view.doubt, scene)
    if view.phase == "speak":
        key = "speak" if view.seat is None else "your_word" if is_asked else "others_word"
        return text(f"now.{key}", kana=view.kana, name=scene.name(view.turn))
    if view.phase == "keep":
        return text("now.your_keep", count=view.keep_count) if is_asked else text("now.keep")
    stopping = [scene.name(seat) for seat in scene.seats if view.answers[seat]]
    if stopping:
        return text("now.stopping", names=text("comma").join(stopping))
    return text("now.next")


def _shared_buttons(view: View, scene: Scene, prompt_id: int) -> tuple[Button, ...]:
    """The answers that give nothing away, and so work in the channel too."""
    return tuple(
        Button(scene.text(f"button.{verb}"), scene.control(verb, prompt_id=prompt_id), style, emoji)
        for verb, style, emoji in _ANSWERS.get(view.phase, ())
    )


def table(view: View, scene: Scene) -> Screen:
    asked = [seat for seat in view.waiting if not scene.is_cpu(seat)]
    question = situation(view, scene) + _deadline(view, scene)
    # Between games the seats are only named, as each player's answer would cost an edit.
    names = scene.text("comma").join(map(scene.marked_name, scene.seats))
    seats = names if view.phase in ("keep", "next") else seat_lines(view, scene)
    card = _card(view, scene, f"{question}\n\n{seats}")
    buttons = _shared_buttons(view, scene, scene.prompt_id(asked[0])) if asked else ()
    return Screen(cards=(card,), rows=(buttons,) if buttons else ())


def _keep_rows(view: View, scene: Scene) -> tuple[Row, ...]:
    text, count = scene.text, view.keep_count
    by_value = sorted(view.hand, key=cards.VALUE.__getitem__, reverse=True)
    options = tuple(
        Option(text("keep.option", kana=card, value=cards.VALUE[card]), card) for card in by_value
    )
    shortcuts = tuple(
        Button(text(f"keep.{name}", cards="".join(kept)), scene.control("keep", "".join(kept)))
        for name, kept in (("high", by_value[:count]), ("low", by_value[-count:]))
    )
    menu = Select(scene.control("keep"), text("keep.menu", count=count), options, count, count)
    return (menu, shortcuts)


def _reading_buttons(scene: Scene) -> tuple[Button, ...]:
    if not isinstance(step := scene.step, WhichReading):
        return ()
    return tuple(
        Button(reading, scene.control("word", f"{reading}:{step.spelling}"), "primary")
        for reading in step.readings[:5]
    )


def _rows(view: View, scene: Scene) -> tuple[Row, ...]:
    if view.phase == "vote" and view.doubt and view.seat == view.turn:
        return button_rows(speakers_buttons(view, view.doubt, scene))
    if view.seat not in view.waiting:
        return ()
    if view.phase == "keep":
        return _keep_rows(view, scene)
    buttons = _shared_buttons(view, scene, scene.prompt_id(view.seat))
    if view.phase != "speak":
        return (buttons,)
    speaking = (*buttons, Button(scene.text("button.pass"), scene.control("pass")))
    return (*button_rows(open_question(scene)), speaking)


def _words_so_far(view: View, scene: Scene) -> str:
    """In kana, because the kana are what a player reasons from."""
    text, target = scene.text, view.rules.target
    words = [escape(move.reading) for move in view.history if isinstance(move, WordPlayed)]
    if words:
        return text("panel.words", words=text("comma").join(words))
    if target == ONE_GAME:
        return f"**{text('game.title')}**"
    return text("panel.game", game=view.game, target=target)


def _question(view: View, scene: Scene) -> str:
    question = situation(view, scene) + _deadline(view, scene)
    is_first_turn = view.game == 1 and len(view.history) < len(view.humans)
    if is_first_turn and view.phase == "speak" and view.seat == view.turn:
        other_way = scene.text("now.or_type" if scene.result_is_posted else "now.or_say")
        return f"{question}\n-# {other_way}"
    return question


def _in_play(view: View, scene: Scene) -> tuple[Card, ...]:
    words, question = _words_so_far(view, scene), _question(view, scene)
    # Only the speaker has a word to find among the kana.
    if scene.pictures and is_speaker(view):
        return (
            Card(text=words, colour=COLOUR),
            Card(text=question, picture=overview_picture(view, scene), colour=COLOUR),
        )
    return (
        Card(text=f"{words}\n{seat_lines(view, scene)}", colour=COLOUR),
        Card(text=question, fields=hand_fields(view, scene), colour=COLOUR),
    )


def _after_a_game(view: View, result: GameScored, scene: Scene) -> Iterator[Card]:
    if not scene.result_is_posted:
        yield score_card(result, scene)
        if best := best_word(view):
            yield best_word_card(best, scene)
    if view.phase != "over" and view.seat is not None:
        own = result.lines[view.seat]
        score = scene.text(
            "now.scored", points=own.points, total=own.total, target=view.rules.target
        )
        yield Card(text=f"{score}\n{_question(view, scene)}", colour=COLOUR)


def panel(view: View, scene: Scene) -> Screen:
    result = view.result
    shown = _in_play(view, scene) if result is None else _after_a_game(view, result, scene)
    return Screen(cards=tuple(shown), rows=_rows(view, scene))


def open_question(scene: Scene) -> tuple[Button, ...]:
    return _reading_buttons(scene) + appeal_buttons(scene)


def _replay_card(frame: Frame, scene: Scene) -> Card:
    told = filter(None, (narrate(fact, scene) for fact in frame.facts))
    hands = tuple(
        Field(
            scene.text(
                "replay.seat",
                name=scene.name(seat),
                pile=pile_gauge(frame.piles[seat]),
                total=frame.totals[seat],
            ),
            valued_cards(frame.hands[seat]) or scene.text("score.no_hand"),
        )
        for seat in scene.seats
    )
    return Card(
        title=scene.text("replay.game", game=frame.game),
        text="\n".join(item if isinstance(item, str) else item.text for item in told),
        fields=hands,
        colour=COLOUR,
    )


def replay(facts: Sequence[Fact], scene: Scene) -> list[Card]:
    return [_replay_card(frame, scene) for frame in frames(facts)]
