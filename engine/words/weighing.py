"""Which of the entries that share a reading or a spelling a player most likely means."""

from collections.abc import Mapping

from engine.words.senses import UNKNOWN, Grade, Reading, Sense, WordClass, is_bound_form
from engine.words.sudachi import Tag

Usage = Mapping[int, float]
"""For each tag, how often such a word is written, per million words."""

TOWN = 1 << 20
"""A further tag: a prefecture or city, with or without its 県 or 市."""
OLD_TOWN = 1 << 21
"""A further tag: a known place with 市. The dictionary drops a city when it is merged."""

BOUND = 1 << 22
"""A further tag: the voiced form that a noun takes in compounds, as ばこ is of 箱."""

FAMILIAR_USE = 1.5
_FAMILIAR_NAME_USE = 4.0
_FAR_COMMONER = 30
_COUNTED_WELL = 0.7
_LONG_PLACE = 5
_NOUNS = Tag.NOUN | Tag.NUMBER | Tag.PRONOUN
_PLACES = Tag.PLACE | Tag.COUNTRY | TOWN
_NOT_NOUNS = (Tag.VERB, Tag.ADJECTIVE)


def _graded(word_class: WordClass, use: float, familiar_use: float = FAMILIAR_USE) -> Sense:
    return Sense(word_class, Grade.FAMILIAR if use >= familiar_use else Grade.KNOWN)


def _noun_use(usage: Usage) -> float:
    return max(usage.get(tag, 0) for tag in (Tag.NOUN, Tag.NUMBER, Tag.PRONOUN))


def _place_use(usage: Usage) -> float:
    return max(usage.get(Tag.PLACE, 0), usage.get(Tag.COUNTRY, 0))


def weigh(length: int, tags: int, usage: Usage) -> Sense:
    """The sense in which Mad Tanen takes a word of `length` kana."""
    rival = max(usage.get(tag, 0) for tag in _NOT_NOUNS)
    noun = _noun_use(usage)
    proper = _proper_noun(length, tags, usage, rival)
    is_verb = tags & (Tag.VERB | Tag.ADJECTIVE)
    # A noun in everyday use holds its own against a verb; an obscure one has to match it.
    holds_its_own = rival <= _FAR_COMMONER * noun if noun >= _COUNTED_WELL else rival < 3 * noun
    if tags & _NOUNS and (holds_its_own or not is_verb or not rival):
        if proper and proper.grade == Grade.FAMILIAR and _place_use(usage) > noun:
            return proper
        return _graded("noun", noun)
    if proper:
        return proper
    if tags & _NOUNS:
        return Sense("noun", Grade.DOUBTFUL)
    return _not_a_noun(tags, usage)


def _proper_noun(length: int, tags: int, usage: Usage, rival: float) -> Sense | None:
    place, name = _place_use(usage), usage.get(Tag.NAME, 0)
    person = usage.get(Tag.PERSON, 0)
    is_verb = tags & (Tag.VERB | Tag.ADJECTIVE)
    if is_verb and max(place, name) <= max(rival, FAMILIAR_USE):
        return None
    if tags & (TOWN | Tag.COUNTRY) or (place and person <= 3 * place):
        return _graded("place", place, _FAMILIAR_NAME_USE)
    if tags & OLD_TOWN and not person:
        return Sense("place", Grade.KNOWN)
    if name and person <= 3 * name:
        return _graded("name", name, _FAMILIAR_NAME_USE)
    if tags & Tag.PLACE and length >= _LONG_PLACE and not person:
        return Sense("place", Grade.KNOWN)
    return None


def _not_a_noun(tags: int, usage: Usage) -> Sense:
    """The best guess at a word that no entry vouches for as a noun."""
    verb, adjective = (usage.get(tag, 0) for tag in _NOT_NOUNS)
    name = max(usage.get(tag, 0) for tag in (Tag.PERSON, Tag.NAME, Tag.PLACE))
    has_name = tags & (Tag.PERSON | Tag.NAME | _PLACES)
    if tags & (Tag.VERB | Tag.ADJECTIVE) and (not has_name or max(verb, adjective) > name):
        is_verb = tags & Tag.VERB and (verb >= adjective or not tags & Tag.ADJECTIVE)
        return _graded("verb", verb) if is_verb else _graded("adjective", adjective)
    if not name:
        if tags & Tag.VERB_FORM:
            return Sense("verb", Grade.DERIVED)
        if tags & Tag.ADJECTIVE_FORM:
            return Sense("adjective", Grade.DERIVED)
    guesses: tuple[tuple[int, WordClass], ...] = (
        (Tag.NA_ADJECTIVE, "adjective"),
        (Tag.OTHER, "other"),
        (Tag.PERSON, "person"),
        (Tag.NAME, "name"),
        (Tag.PLACE, "place"),
        (Tag.VERB_STEM, "verb"),
    )
    found = [(tag, word_class) for tag, word_class in guesses if tags & tag]
    if not found:
        return UNKNOWN
    return Sense(max(found, key=lambda guess: usage.get(guess[0], 0))[1], Grade.DOUBTFUL)


def weigh_for_mahjong(tanen: Sense, tags: int, usage: Usage) -> Sense:
    """Mahjong also passes plain verbs and adjectives, so take the commonest of all."""
    passing: tuple[tuple[int, WordClass], ...] = (
        (Tag.NOUN, "noun"),
        (Tag.VERB, "verb"),
        (Tag.ADJECTIVE, "adjective"),
        (Tag.NA_ADJECTIVE, "adjective"),
    )
    senses = [_graded(word_class, usage.get(tag, 0)) for tag, word_class in passing if tags & tag]
    if tanen.word_class in ("noun", "place"):
        senses.insert(0, tanen)
    return max(senses, key=lambda sense: sense.grade, default=tanen)


def rank_readings(
    senses: Mapping[str, Sense], tags: Mapping[str, int], first: str
) -> list[Reading]:
    """Order a spelling's readings. `first` is the tokeniser's choice, which may be none of them."""
    if len(tags) == 1:
        return [Reading(kana, sense) for kana, sense in senses.items()]
    free = [kana for kana in tags if kana == first or not is_bound_form(kana, tags)] or list(tags)
    names = Tag.PERSON | Tag.NAME | Tag.PLACE
    ordinary = [kana for kana in free if tags[kana] & ~(names | Tag.AFFIX | Tag.SYMBOL)]
    # 山 has a dozen readings as somebody's name, and nobody who types it means those.
    places = [kana for kana in free if tags[kana] & Tag.PLACE and senses[kana].grade >= Grade.KNOWN]
    kept = [kana for kana in free if kana in (*ordinary, *places, first)] if ordinary else free

    def rank(kana: str) -> tuple[bool, bool, bool, int]:
        sense = senses[kana]
        stands_alone = sense.grade >= Grade.KNOWN
        return not stands_alone, kana != first, not tags[kana] & Tag.NOUN, -sense.grade

    kept.sort(key=rank)
    return [Reading(kana, senses[kana], kana == kept[0]) for kana in kept]
