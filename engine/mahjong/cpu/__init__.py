"""A CPU's answer to each prompt."""

from engine.game import NO_TASTE, Level, Refusal, Taste
from engine.mahjong.actions import Action, Discard, Next, Pass, ProveTenpai, Riichi, Vote, Win
from engine.mahjong.checks import listed_declaration, preview
from engine.mahjong.cpu.advice import Advice, advise, best_win
from engine.mahjong.cpu.levels import SKILLS, Skill, with_habit
from engine.mahjong.cpu.sketches import Sketcher
from engine.mahjong.layout import wanted_by
from engine.mahjong.model import Orders, Plan, Word
from engine.mahjong.tiles import without
from engine.mahjong.view import View
from engine.rng import Rng


def choose(view: View, level: Level, rng: Rng, taste: Taste = NO_TASTE) -> Action:
    if view.asked == "vote":
        return Vote()
    if view.asked == "next":
        return Next()
    if level == "random":
        return Discard(rng.choice(view.legal_discards)) if view.asked == "turn" else Pass()
    skill = with_habit(SKILLS[level], taste)
    if view.asked == "turn":
        return _take_turn(view, skill)
    if view.asked == "tenpai":
        return _prove_tenpai(view, skill)
    # The orders cover this discard too, so the answer looks the same whether or not it claims.
    return Pass(_orders(view, advise(view, Sketcher(view, skill), skill)))


def _is_legal(view: View, action: Win | Riichi | ProveTenpai) -> bool:
    return not isinstance(preview(view, action), Refusal)


def _registered(view: View) -> tuple[Word, ...]:
    """The riichi hand, which a person may have left in words that this CPU does not know."""
    verdicts = view.hand.registered.words if view.hand.registered else ()
    if any(verdict.decision != "accept" for verdict in verdicts):
        return ()
    return tuple(Word(verdict.spelling, verdict.reading) for verdict in verdicts)


def _orders(view: View, advice: Advice) -> Orders:
    registered, planned = _registered(view), {plan.tile for plan in advice.wins}
    waits = wanted_by(registered, without(view.hand.tiles, advice.discard)) if registered else ""
    kept = [Plan(tile, "ron", registered) for tile in waits if tile not in planned]
    calls = [Plan(call.tile, "call", call.words[:1]) for call in advice.calls]
    return Orders((*advice.wins, *kept, *calls), registered or advice.words)


def _take_turn(view: View, skill: Skill) -> Action:
    sketcher = Sketcher(view, skill)
    for words in (best_win(view, sketcher), _registered(view)):
        if words and _is_legal(view, win := Win(listed_declaration(view, words))):
            return win
    advice = advise(view, sketcher, skill)
    if advice.outs >= skill.riichi_outs and not view.riichi_bar:
        declaration = listed_declaration(view, advice.words)
        riichi = Riichi(declaration, advice.discard, Orders(advice.wins, advice.words))
        if _is_legal(view, riichi):
            return riichi
    return Discard(advice.discard, _orders(view, advice))


def _prove_tenpai(view: View, skill: Skill) -> Action:
    wins = advise(view, Sketcher(view, skill), skill).wins
    for words in (*(plan.words for plan in wins), _registered(view)):
        if _is_legal(view, proof := ProveTenpai(listed_declaration(view, words))):
            return proof
    return Pass()
