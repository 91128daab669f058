"""Turns a player's words into the declaration that the sheet shows."""

from cogs.mahjong.steps import Aim, Draft
from cogs.mahjong.word_list import WordList
from engine.game import Refusal
from engine.mahjong.cards import is_listed
from engine.mahjong.checks import preview, with_open_words
from engine.mahjong.model import Declaration
from engine.mahjong.yaku import chain_order
from engine.words.verdict import Verdict


def _chained(words: tuple[Verdict, ...]) -> tuple[Verdict, ...]:
    """Tapped words cannot be moved, so they are put in shiritori order if there is one."""
    readings = [word.reading for word in words]
    order = chain_order(readings) if all(readings) else None
    return tuple(words[index] for index in order) if order else words


def draft(word_list: WordList, aim: Aim, typed: str, earlier: Draft | None) -> Draft:
    """Words keep the ticks that they had. A new one is ticked if a theme's list has it."""
    view = word_list.view
    old = (earlier.declaration if earlier else view.hand.registered) or Declaration(())
    places = {word.reading: index for index, word in enumerate(old.words)}
    words = _chained(with_open_words(view, word_list.read(typed)))
    themed, conversation = [], []
    for index, word in enumerate(words):
        was = places.get(word.reading)
        if is_listed(word.reading, view.deal.themes) if was is None else was in old.themed:
            themed.append(index)
        if was in old.conversation:
            conversation.append(index)
    # With one word, the sheet has no control that could take these two back.
    if len(words) < 2:
        return Draft(aim, typed, Declaration(words, tuple(themed)))
    declaration = Declaration(words, tuple(themed), tuple(conversation), old.connection)
    return Draft(aim, typed, declaration)


def first_draft(word_list: WordList, aim: Aim, typed: str, earlier: Draft | None) -> Draft:
    """The words last arranged or, if only they fit, those registered at riichi."""
    view, fresh = word_list.view, draft(word_list, aim, typed, earlier)
    registered = view.hand.registered

    def fits(candidate: Draft) -> bool:
        return not isinstance(preview(view, candidate.appealed("count").action), Refusal)

    if registered and not fits(fresh):
        kept = Draft(aim, " ".join(word.spelling for word in registered.words), registered)
        return kept if fits(kept) else fresh
    return fresh
