"""How the shipped lists overrule the index.

An entry is weighed against the index when it is first asked for, since weighing them all would
take a fifth of a start.
"""

from functools import cached_property

from engine.kana import enlarge
from engine.words.index import Heard, Index, Sound
from engine.words.lists import read_list
from engine.words.senses import (
    ORDINARY,
    UNKNOWN,
    Grade,
    Reading,
    Sense,
    is_bound_form,
    is_hiragana,
    quick_sound_key,
    ruling,
    spelling_key,
    without_okurigana,
)

UNHEARD = Sound(UNKNOWN, UNKNOWN, UNKNOWN)
NOT_HEARD: Heard = (UNHEARD, ("", "", ""))
EVERYDAY = Sense("noun", Grade.FAMILIAR)
_NOUN = Sense("noun", Grade.KNOWN)
_GREETING = Sense("greeting", Grade.FAMILIAR)
_NAME = Sense("name", Grade.FAMILIAR)
_CHARACTER = Sense("character", Grade.FAMILIAR)
_REAL_PERSON = Sense("person", Grade.FAMILIAR)
FRAGMENT = Sense("noun", Grade.DOUBTFUL)
_LISTS = {
    "everyday": EVERYDAY,
    "compounds": EVERYDAY,
    "nature": _NOUN,
    "idioms": _NOUN,
    "slang": _NOUN,
    "stations": Sense("place", Grade.KNOWN),
    "adjectives": Sense("adjective", Grade.FAMILIAR),
    "fragments": FRAGMENT,
    "places": Sense("place", Grade.FAMILIAR),
    "greetings": _GREETING,
    "names": _NAME,
    "characters": _CHARACTER,
    "people": _REAL_PERSON,
}


class Listed:
    def __init__(self, index: Index) -> None:
        self._index = index
        self.sounds: dict[str, tuple[Sense, ...]] = {}
        """For each listed sound key, what the lists make of it, in their order."""
        self.spellings: dict[str, tuple[list[str], Sense]] = {}
        """For each listed spelling key, its usual readings and their sense."""
        self.with_wo: set[str] = set()
        """The listed readings that really have を."""
        self._written: dict[tuple[str, Sense], str] = {}
        self._heard: dict[str, Heard] = {}
        self._weighed_sounds: dict[str, Sound] = {}
        self._weighed_spellings: dict[str, list[Reading]] = {}
        for name, sense in _LISTS.items():
            for spelling, readings in read_list(name):
                for kana in readings:
                    self._add_sound(kana, sense, spelling)
                if not is_hiragana(key := spelling_key(spelling)):
                    self.spellings[key] = readings, sense
        for spelling, readings in read_list("readings"):
            self._add_usual_readings(spelling, readings)

    def _add_sound(self, kana: str, sense: Sense, spelling: str) -> None:
        key = quick_sound_key(kana)
        self.sounds[key] = (*self.sounds.get(key, ()), sense)
        self._written.setdefault((key, sense), spelling)
        if "を" in kana:
            self.with_wo.add(kana)

    def _add_usual_readings(self, written: str, readings: list[str]) -> None:
        spelling = spelling_key(written)
        known = self.readings(spelling) if spelling in self.spellings else []
        # The counts may have credited the spelling's fame to a wrong reading.
        is_familiar = any(
            each.sense in ORDINARY for each in known or self._index.readings(spelling)
        )
        for kana in readings:
            key = quick_sound_key(kana)
            if not self.name(key):
                sense = EVERYDAY if is_familiar and kana == readings[0] else _NOUN
                self._add_sound(kana, sense, written)
                self._weighed_sounds.pop(key, None)
        self.spellings[spelling] = readings, _NOUN
        self._weighed_spellings.pop(spelling, None)

    def sound(self, key: str) -> Sound:
        """The senses of a key in `sounds`."""
        if not (sound := self._weighed_sounds.get(key)):
            sound = self._index.sound(key) or UNHEARD
            for listed in self.sounds[key]:
                sound = _overruled(sound, listed)
            self._weighed_sounds[key] = sound
        return sound

    def heard(self, key: str) -> Heard:
        """The senses of a key in `sounds`, with the usual spelling of each."""
        if not (heard := self._heard.get(key)):
            sound = self.sound(key)
            senses = zip(sound, *(self._index.heard(key) or NOT_HEARD), strict=True)
            written = [
                usual
                if sense == own and sense in ORDINARY
                else self._written.get((key, sense), usual)
                for sense, own, usual in senses
            ]
            heard = self._heard[key] = sound, written
        return heard

    @cached_property
    def shortened(self) -> dict[str, str]:
        """The listed spellings, under the spelling keys that they have without okurigana."""
        return {
            spelling_key(short): spelling
            for spelling in self._written.values()
            if (short := without_okurigana(spelling)) != spelling
        }

    def readings(self, key: str) -> list[Reading]:
        """The readings of a key in `spellings`: the listed ones, then the dictionary's others."""
        if not (found := self._weighed_spellings.get(key)):
            usual, listed = self.spellings[key]
            senses = [self.sound(quick_sound_key(kana)).hiragana for kana in usual]
            found = [
                Reading(kana, sense if sense in ORDINARY and listed != _REAL_PERSON else listed)
                for kana, sense in zip(usual, senses, strict=True)
            ]
            found += [
                Reading(each.kana, each.sense, usual=False)
                for each in self._index.readings(key)
                if each.kana not in usual and not is_bound_form(each.kana, usual)
            ]
            self._weighed_spellings[key] = found
        return found

    def name(self, key: str) -> Sense | None:
        """The character or real person that has this sound key."""
        sense = self.sound(key).hiragana if key in self.sounds else None
        return sense if sense in (_CHARACTER, _REAL_PERSON) else None

    @cached_property
    def by_tiles(self) -> dict[str, str]:
        """The listed sound keys, under their large kana."""
        return {enlarge(key): key for key, each in self.sounds.items() if _REAL_PERSON not in each}


def _overruled(sound: Sound, listed: Sense) -> Sound:
    """Give a reading the listed sense, unless it is also an ordinary noun."""
    hiragana, _, mahjong = sound
    if hiragana in ORDINARY and listed != FRAGMENT:
        return sound
    if listed.grade == Grade.KNOWN and hiragana in (_NAME, _CHARACTER):
        return Sound(hiragana, hiragana, listed)
    is_verb = hiragana.word_class == "verb" and hiragana.grade >= Grade.KNOWN
    if listed in (_NAME, _CHARACTER) and is_verb:
        # ふかまる is the verb, and only フカマル is the Pokémon.
        return Sound(hiragana, listed, mahjong)
    if listed == _GREETING and ruling(hiragana, "tanen")[0] == "accept":
        return Sound(hiragana, hiragana, listed)
    if listed in (_NAME, _CHARACTER) and ruling(mahjong, "mahjong")[0] == "accept":
        return Sound(listed, listed, mahjong)
    return Sound(listed, listed, listed)
