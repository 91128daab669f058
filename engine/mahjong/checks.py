"""Everything that a machine can check about a call or a declaration, from the view alone."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.game import Refusal
from engine.mahjong import ballots
from engine.mahjong.actions import Call, ProveTenpai, Riichi, Win
from engine.mahjong.cards import is_listed
from engine.mahjong.layout import Layout, concealed, lay_out, wanted_by
from engine.mahjong.model import Claim, Declaration, Laid, Line, Purpose, Score, Tally, Word
from engine.mahjong.tiles import COPIES, HAND_SIZE, MIN_WORD, is_spellable, without, word_key
from engine.mahjong.view import View, voters
from engine.mahjong.yaku import MINIMUM, base_points, payments, repeated_word
from engine.voting import Appeal
from engine.words.verdict import Verdict

MAX_CONNECTION = 100


class Preview(Struct, frozen=True):
    """What a claim comes to if every vote passes."""

    claim: Claim
    needs_ballot: bool
    tallies: tuple[Tally, ...]
    """Where there will be no ballot, these already say which lines fail."""
    score: Score
    payments: tuple[int, ...] = ()
    """For a win, what each seat would gain or lose."""
    discard: str = ""
    """For riichi, the tile that goes."""


def known_word(word: Word | Laid) -> Verdict:
    """The verdict on a word that is beyond doubt: a CPU's, or one that is already open."""
    return Verdict("accept", spelling=word.spelling, reading=word.reading, familiar=True)


def listed_declaration(view: View, words: Sequence[Word]) -> Declaration:
    """Declare words that are beyond doubt, claiming each that is on a theme's list."""
    themed = (i for i, word in enumerate(words) if is_listed(word.reading, view.deal.themes))
    return Declaration(tuple(map(known_word, words)), tuple(themed))


def with_open_words(view: View, words: Sequence[Verdict]) -> tuple[Verdict, ...]:
    """A declaration's words in full: open words need no second verdict, and cannot be left out."""
    laid = {word_key(word.reading): known_word(word) for word in view.me.open_words}
    given = [laid.pop(word_key(word.reading), word) for word in words]
    return (*given, *laid.values())


def as_word(verdict: Verdict) -> Word:
    return Word(verdict.spelling or verdict.reading, verdict.reading)


def _written(verdict: Verdict) -> str:
    return "" if verdict.familiar else verdict.written


def _word_fault(verdict: Verdict) -> Refusal | None:
    word = as_word(verdict).spelling
    if len(verdict.reading) == 1:
        return Refusal("single_tile", {"word": word})
    if verdict.decision == "reject":
        return Refusal("word_rejected", {"word": word, "reason": verdict.reason or "unreadable"})
    if not is_spellable(verdict.reading):
        return Refusal("word_rejected", {"word": word, "reason": "unreadable"})
    if len(verdict.reading) > HAND_SIZE:
        return Refusal("word_rejected", {"word": word, "reason": "too_long"})
    return None


def words_fault(
    words: Sequence[Verdict], beside: Sequence[Laid] = (), *, one_short_word: bool = False
) -> Refusal | None:
    """What keeps these words from standing in one hand, whatever its tiles."""
    if fault := next(filter(None, map(_word_fault, words)), None):
        return fault
    readings = [word.reading for word in beside] + [word.reading for word in words]
    if repeated := repeated_word(readings):
        return Refusal("repeated_word", {"word": repeated})
    if one_short_word and sum(len(reading) == MIN_WORD for reading in readings) > 1:
        return Refusal("too_many_short_words")
    return None


def _tiles_refusal(layout: Layout) -> Refusal:
    if layout.missing and layout.leftover:
        return Refusal("wrong_tiles", {"missing": layout.missing, "spare": layout.leftover})
    if layout.missing:
        return Refusal("missing_tiles", {"missing": layout.missing})
    return Refusal("spare_tiles", {"spare": layout.leftover})


def _word_lines(words: Sequence[Verdict]) -> tuple[Line, ...]:
    return tuple(
        Line("unknown" if word.decision == "vote" else "rare", (index,))
        for index, word in enumerate(words)
        if word.decision == "vote" or not word.familiar
    )


def _lines(words: Sequence[Verdict], declaration: Declaration) -> tuple[Line, ...] | Refusal:
    talk = tuple(sorted(set(declaration.conversation)))
    if not all(0 <= index < len(words) for index in (*declaration.themed, *talk)):
        return Refusal("no_such_word")
    if len(talk) == 1:
        return Refusal("conversation_too_short")
    lines = list(_word_lines(words))
    lines += [Line("theme", (index,)) for index in sorted(set(declaration.themed))]
    if talk:
        lines.append(Line("conversation", talk))
    if connection := declaration.connection.strip():
        if len(words) < 2:
            return Refusal("connection_too_short")
        if len(connection) > MAX_CONNECTION:
            return Refusal("text_too_long", {"limit": MAX_CONNECTION})
        lines.append(Line("connection"))
    return tuple(lines)


def unbacked(view: View, claim: Claim) -> tuple[Tally, ...]:
    """The lines that fail for want of voters, unless the player appeals."""
    if voters(view.seats, claim.seat) or not view.seats[claim.seat].human:
        return ()
    tallies = ballots.judge_unvoted(replace(claim, appeal=""), view.seats, view.deal, view.rules)
    return tuple(tally for tally in tallies if not tally.passed)


def _foresee(view: View, claim: Claim, appeal: Appeal) -> Preview | Refusal:
    """Refuse a claim that cannot stand, even if every vote passes."""
    if appeal and unbacked(view, claim):
        claim = replace(claim, appeal=appeal)
    needs_ballot = ballots.needs_ballot(claim, view.seats)
    if needs_ballot:
        tallies = tuple(Tally(line, True) for line in claim.lines)
    else:
        tallies = ballots.judge_unvoted(claim, view.seats, view.deal, view.rules)
    if failed := ballots.failed_words(tallies):
        code = "rare_short_word" if Line("rare", (failed[0],)) in claim.lines else "nobody_to_vote"
        return Refusal(code, {"word": claim.words[failed[0]].spelling})
    if claim.purpose == "call":
        return Preview(claim, needs_ballot, tallies, Score())
    score = ballots.surviving_score(claim, tallies)
    if not score.points:
        return Refusal("no_yaku" if all(tally.passed for tally in tallies) else "no_yaku_alone")
    if not ballots.is_enough(score, view.rules):
        return Refusal("below_minimum", {"points": base_points(score), "minimum": MINIMUM})
    return Preview(claim, needs_ballot, tallies, score)


def _bonuses(view: View, purpose: Purpose) -> tuple[str, ...]:
    if purpose in ("riichi", "tenpai"):
        return ("riichi",) if purpose == "riichi" else ()
    applies = {
        "riichi": view.me.riichi,
        "ippatsu": view.me.ippatsu,
        "tsumo": purpose == "tsumo",
        "last_tile": not view.wall,
    }
    return tuple(key for key, holds in applies.items() if holds)


def _check_hand(
    view: View, seat: int, declaration: Declaration, purpose: Purpose, tiles: str, tile: str = ""
) -> Preview | Refusal:
    """Check a hand that is complete with `tile` or, given none, lacks exactly one."""
    words = with_open_words(view, declaration.words)
    if fault := words_fault(words, one_short_word=view.rules.one_short_word):
        return fault
    open_words = view.me.open_words
    hidden = concealed([as_word(word) for word in words], open_words)
    layout = lay_out(hidden, tiles)
    if not tile:
        if len(layout.missing) != 1 or layout.leftover:
            return Refusal("not_one_away", {"missing": layout.missing, "spare": layout.leftover})
        own = tiles + "".join(word.tiles for word in open_words)
        waits = [kind for kind in wanted_by(hidden, tiles) if own.count(kind) < COPIES[kind]]
        if not waits:
            return Refusal("impossible_wait", {"tile": layout.missing})
        tile = layout.missing if layout.missing in waits else waits[0]
        layout = lay_out(hidden, tiles + tile)
    if layout.missing or layout.leftover:
        return _tiles_refusal(layout)
    lines = _lines(words, declaration)
    if isinstance(lines, Refusal):
        return lines

    by_key = {word_key(word.reading): word for word in (*layout.laid, *open_words)}
    laid = tuple(by_key[word_key(word.reading)] for word in words)
    laid = tuple(
        replace(each, written=written) if (written := _written(word)) else each
        for each, word in zip(laid, words, strict=True)
    )
    connection = declaration.connection.strip()
    claim = Claim(seat, purpose, tile, laid, lines, connection, _bonuses(view, purpose))
    return _foresee(view, claim, declaration.appeal)


def check_win(view: View, seat: int, declaration: Declaration) -> Preview | Refusal:
    if bar := view.win_bar:
        return Refusal(bar)
    hand = view.hand
    if hand.drawn:
        checked = _check_hand(view, seat, declaration, "tsumo", hand.tiles, hand.drawn)
    else:
        checked = _check_hand(view, seat, declaration, "ron", hand.tiles + view.tile, view.tile)
    if isinstance(checked, Refusal):
        return checked
    paid = payments(
        checked.score.points,
        winner=seat,
        dealer=view.deal.dealer,
        discarder=None if hand.drawn else view.turn,
        full_tsumo=view.rules.full_tsumo,
    )
    return replace(checked, payments=paid)


def _check_riichi(view: View, seat: int, action: Riichi) -> Preview | Refusal:
    if bar := view.riichi_bar:
        return Refusal(bar)
    tiles, discard = view.hand.tiles, action.tile
    if not discard:
        words = action.declaration.words
        if fault := words_fault(words):
            return fault
        layout = lay_out([as_word(word) for word in words], tiles)
        if len(layout.missing) != 1 or len(layout.leftover) != 1:
            return Refusal("not_one_away", {"missing": layout.missing, "spare": layout.leftover})
        discard = layout.leftover
    elif len(discard) != 1 or discard not in tiles:
        return Refusal("tile_not_held", {"tile": discard})
    checked = _check_hand(view, seat, action.declaration, "riichi", without(tiles, discard))
    return checked if isinstance(checked, Refusal) else replace(checked, discard=discard)


def check_call(view: View, seat: int, verdict: Verdict, appeal: Appeal = "") -> Preview | Refusal:
    if bar := view.call_bar:
        return Refusal(bar)
    if fault := words_fault(
        (verdict,), view.me.open_words, one_short_word=view.rules.one_short_word
    ):
        return fault
    word, tile = as_word(verdict), view.tile
    layout = lay_out((word,), view.hand.tiles + tile, using=tile)
    spelt = layout.groups[0].tiles
    if tile not in spelt:
        return Refusal("call_must_use_tile", {"tile": tile})
    if layout.missing:
        return Refusal("missing_tiles", {"missing": layout.missing})
    if len(layout.leftover) < 2 or not layout.leftover.replace(tile, ""):
        return Refusal("call_leaves_no_discard")
    laid = Laid(word.spelling, word.reading, spelt, open=True, written=_written(verdict))
    claim = Claim(seat, "call", tile, (laid,), _word_lines((verdict,)))
    # A ballot for each rare word called would hold up play.
    if verdict.decision != "vote" and not (claim.lines and unbacked(view, claim)):
        claim = replace(claim, lines=())
    return _foresee(view, claim, appeal)


def preview(view: View, action: Win | Call | Riichi | ProveTenpai) -> Preview | Refusal:
    """What `apply` would make of an action now. It refuses exactly what `apply` refuses."""
    seat, in_window = view.seat, view.asked in ("claim", "typing")
    if seat is not None:
        match action:
            case Win() if in_window or view.asked == "turn":
                return check_win(view, seat, action.declaration)
            case Call() if in_window:
                return check_call(view, seat, action.word, action.appeal)
            case Riichi() if view.asked == "turn":
                return _check_riichi(view, seat, action)
            case ProveTenpai() if view.asked == "tenpai":
                return _check_hand(view, seat, action.declaration, "tenpai", view.hand.tiles)
    return Refusal("not_now")
