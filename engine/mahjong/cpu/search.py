"""Finding the winning hands that some tiles come closest to."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from engine.mahjong.cpu.lexicon import GUARDS, UNIT, Entry, pairs, shortfall, top_kind, unpack


class Piece(NamedTuple):
    """Some of the tiles in hand, and the word that they make or nearly make."""

    held: int
    size: int
    """How many tiles are held."""
    needs: tuple[str, ...]
    """For each gap, the kinds of tile that would fill it."""
    words: tuple[Entry, ...]
    """With one gap, a word for each kind that fills it. Otherwise the one word."""


Pieces = tuple[Piece, ...]


class Search:
    """Searches of one hand, which share their dead ends. Chains have a budget of their own."""

    def __init__(
        self,
        stock: int,
        words: Iterable[Entry],
        live: Mapping[str, int],
        *,
        steps: int,
        breadth: int,
        longest: int = 5,
    ) -> None:
        """`words` lack one tile at most, and `live` says how many of each kind may still come.

        A chain is given up when only words of more than `longest` tiles could finish it.
        """
        self._longest = longest
        self._steps = self._chain_steps = steps
        self._live = live
        self._breadth = breadth
        self._found: dict[tuple[int, int, int], list[Pieces]] = {}
        self._pieces: defaultdict[str, list[Piece]] = defaultdict(list)
        whole: dict[int, Entry] = {}
        near: defaultdict[int, dict[str, Entry]] = defaultdict(dict)
        for entry in words:
            if lacking := shortfall(stock, entry.packed):
                kinds = top_kind(lacking)
            else:
                whole.setdefault(entry.packed, entry)
                # Another word may need one of its tiles more.
                kinds = entry.tiles
            for kind in kinds:
                if live.get(kind):
                    near[entry.packed - UNIT[kind]].setdefault(kind, entry)
        self._in_no_word = stock
        for held, entry in whole.items():
            for kind in entry.tiles:
                self._in_no_word &= ~(15 * UNIT[kind])
            self._pieces[top_kind(held)].append(Piece(held, len(entry.tiles), (), (entry,)))
        for held, by_kind in near.items():
            entries = tuple(by_kind.values())
            piece = Piece(held, len(entries[0].tiles) - 1, ("".join(by_kind),), entries)
            self._pieces[top_kind(held)].append(piece)

    def fill(self, stock: int, size: int, spare: int, gaps: int) -> list[Pieces]:
        """Ways to use `size` tiles of the stock and leave `spare`, with exactly `gaps` gaps."""
        if size <= 0 or gaps > size:
            return [()] if size == gaps == 0 else []
        if not gaps and (stock & self._in_no_word).bit_count() > spare:
            return []
        found = self._found.get((stock, spare, gaps))
        if found is not None:
            return found
        found = self._found[stock, spare, gaps] = []
        if self._steps <= 0:
            return found
        self._steps -= 1
        kind, guarded = top_kind(stock), stock | GUARDS
        for piece in self._pieces[kind]:
            held, used, needs, _ = piece
            if needs and not gaps:
                break
            if used <= size and (guarded - held) & GUARDS == GUARDS:
                for rest in self.fill(stock - held, size - used, spare, gaps - len(needs)):
                    found.append((piece, *rest))
                if len(found) >= self._breadth:
                    del found[self._breadth :]
                    break
        if spare:
            found += self.fill(stock - UNIT[kind], size, spare - 1, gaps)[: self._breadth]
        return found

    def _fit(self, stock: int, entry: Entry, gaps: int) -> Piece | None:
        lacking = shortfall(stock, entry.packed)
        if lacking.bit_count() > gaps:
            return None
        needs = tuple(unpack(lacking))
        if len(needs) > gaps or not all(map(self._live.get, needs)):
            return None
        return Piece(entry.packed - lacking, len(entry.tiles) - len(needs), needs, (entry,))

    def around(
        self,
        anchors: Sequence[tuple[Entry, int]],
        least: int,
        stock: int,
        size: int,
        spare: int,
        gaps: int,
    ) -> Iterator[tuple[Pieces, int]]:
        """Hands built round words that score, with their points, which reach `least`."""
        if least <= 0:
            for pieces in self.fill(stock, size, spare, gaps):
                yield pieces, 0
        for index, (entry, points) in enumerate(anchors):
            piece = self._fit(stock, entry, gaps)
            if piece and piece.size <= size and self._steps > 0:
                self._steps -= 1
                left = (stock - piece.held, size - piece.size, spare, gaps - len(piece.needs))
                for pieces, more in self.around(anchors[index + 1 :], least - points, *left):
                    yield (piece, *pieces), points + more

    def chains(
        self,
        words: Iterable[Entry],
        starting: Callable[[str], Sequence[Entry]],
        stock: int,
        places: int,
        gaps: int,
    ) -> Iterator[Pieces]:
        """Shiritori chains of `places` tiles that begin with one of `words`."""
        guarded = stock | GUARDS
        for entry in words:
            left = places - len(entry.tiles)
            if left < 0 or left == 1:
                continue
            # The next word needs the kana that this one ends in, a second time.
            after = guarded - entry.packed - (UNIT[entry.next] if left else 0)
            gaps_left = gaps - (~after & GUARDS).bit_count()
            if gaps_left < 0 or self._chain_steps <= 0:
                continue
            # Every later link takes a pair or a gap too.
            if (left - 1) // self._longest > gaps_left + pairs(after):
                continue
            if not (piece := self._fit(stock, entry, gaps)):
                continue
            if left:
                self._chain_steps -= 1
                rest = (stock - piece.held, left, gaps - len(piece.needs))
                for pieces in self.chains(starting(entry.next), starting, *rest):
                    yield (piece, *pieces)
            elif len(piece.needs) == gaps:
                yield (piece,)
