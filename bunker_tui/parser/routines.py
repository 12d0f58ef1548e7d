"""Looking round, waiting and listing what is carried, which name no thing and have many wordings.

Each is known by a telling phrase, in a line that has few words foreign to it.
"""

import re
from typing import NamedTuple

from bunker_tui.parser import cues, english
from bunker_tui.parser.english import word_set
from bunker_tui.parser.lexicon import INVENTORY, LOOK
from bunker_tui.parser.nouns import names
from bunker_tui.parser.scene import Scene
from bunker_tui.parser.words import Words, unmarked


class Routine(NamedTuple):
    verb: str
    signs: tuple[str, ...]
    """Patterns, one of which must be in the line."""
    words: frozenset[str]
    """What else may be said of it."""


def _any(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


_SIGHT = """look looking see view glance gaze eyes scan survey overview description describe
    redescribe desc observe inspect examine study peer peek gander sweep layout rundown recap
    visible explore surveying scanning details"""
_PLACE = "room place area surroundings around round here space scene environment location"
_THERE = "else is are there all things stuff interesting have we got"
_KIT = """bag bags backpack pack rucksack satchel pockets gear kit equipment stuff things items
    belongings possession possessions loot haul person"""
_GOT = "carrying holding carry hauling lugging packing toting picked collected gathered grabbed"
_SPELL = "bit little while moment moments minute minutes second seconds sec tick beat spell turn"
_A_SPELL = rf"(?:a|one|another|few|couple|couple of)(?: \w+)? {_any(_SPELL)}"
_RESTING = "wait waiting chill relax rest pause linger idle loiter stall sit stand lie breathe"
_ASKING = word_set(
    """what whats whatve was is are am do does have has got there anything any everything all tell
    remind show list display print give check see look view read repeat pull bring up out over
    current currently exactly again full quick else know find need get"""
)
_FILLER = (
    cues.LEADS
    | english.ARTICLES
    | english.PREPOSITIONS
    | word_set("i im ive me myself own it here right thanks pls lol once")
)
_ROUTINES = (
    Routine(
        INVENTORY,
        (
            r"inventory|inv|item list|list of (?:my )?(?:items|things)|(?:carried|held) \w+",
            rf"my (?:\w+ )?{_any(_KIT)}|(?:check|open|search|show|list|view) {_any(_KIT)}",
            rf"(?:what\w*|anything|everything|all|{_any(_KIT)}) .*(?:{_any(_GOT)}|held|carried)",
            r"(?:what\w*|anything) .*(?:(?:on|with) me|in my hands|(?:i|ive) (?:got|own)$)",
            r"(?:list|tell me|show me) (?:what|everything|all) i (?:have|own)$",
            r"^(?:have i got|do i (?:have|carry)) anything$|^(?:stuff|things|items) i have$",
            r"^(?:show|list) (?:carried|held)$|^(?:belongings|possessions)$|in the bag$",
            r"^what do i (?:\w+ly )?have(?: right now| now| so far)?$",
            r"(?:am i|have i) (?:carrying|holding|picked up)|pat (?:myself|me) down",
        ),
        _ASKING
        | word_set(f"{_KIT} {_GOT} inventory inv item held carried hands contents far open search")
        | word_set("rummage dig rifle root sort empty turn count review stock tally pat down peek"),
    ),
    Routine(
        LOOK,
        (
            rf"{_any(_SIGHT)} (?:.* )?{_any(_PLACE)}|{_any(_PLACE)} (?:.* )?{_any(_SIGHT)}",
            rf"(?:take|taking|takes|soak|drink) (?:it all )?in (?:.* )?{_any(_PLACE)}",
            r"lay of the land|my bearings|orient myself|(?:describe|set) the scene|take it all in",
            rf"^(?:\w+ me )?(?:what\w*|anything)(?: {_any(_THERE)})* "
            r"(?:nearby|visible|here|(?:in|around) (?:this |the )?(?:here|room|place))$",
            r"what (?:can )?i (?:can )?see$|there to (?:see|look at)$|look left and right",
            r"what(?:s| is) (?:the|this) room like|repeat the description|^surroundings$",
            r"^what am i looking at$|in (?:the|this) room with me$",
        ),
        _ASKING
        | word_set(f"{_SIGHT} {_PLACE} whole entire rest like about turn spin taking soak drink")
        | word_set(_THERE)
        | word_set(
            "lay land bearings orient set wander roam cast run where stand standing left nearby"
        ),
    ),
    Routine(
        cues.WAIT,
        (
            rf"{_any(_RESTING)} (?:.* )?{_A_SPELL}|(?:hold|hang) (?:.* )?{_A_SPELL}",
            rf"stay (?:put|still|here|where i am) (?:for )?{_A_SPELL}|(?:give it|take) {_A_SPELL}$",
            r"^(?:just )?(?:(?:sit|hang|hold) tight|hold (?:still|position)|wait it out)$",
            r"^(?:just )?(?:chill|chill out|stand idle|(?:stay|keep|remain) still|skip)$",
            r"^(?:i )?(?:just )?(?:do nothing at all|take no action|stall for time)$",
            rf"(?:time|{_any(_SPELL)}) (?:to )?(?:pass|passes|go by|goes by|ticks?|slips?|elapse)",
            r"and (?:just )?wait(?: there| here| quietly| patiently)?$|count to \w+$",
            rf"(?:pass|skip|waste|burn|kill|spend|end) (?:{_A_SPELL}|(?:the|some|this|my) turn)$",
        ),
        word_set(f"{_RESTING} {_SPELL} hold hang tight still put stay where am few couple short")
        | word_set("pass passes goes ticks slip slips elapse out back down there quietly position")
        | word_set("fold cross arms lean wall tap foot patiently longer or two skip waste burn")
        | word_set("kill spend end count ten keep remain do nothing all no action"),
    ),
)
WORDS = _FILLER.union(*(each.words for each in _ROUTINES))
_MOST_STRAYS = 2


def routine(words: Words, scene: Scene) -> tuple[str, int] | None:
    """The verb, and how many of the words have nothing to do with it."""
    text = re.sub(r"^(?:can|could|would) you (?!see)", "", " ".join(unmarked(words)))
    if re.search(r"\b(?:ill|will) (?:\w+ )?stay\b", text):
        return None  # A promise.
    room = scene.noun(scene.view.room)
    for phrase in sorted(room.phrases if room else (), key=len, reverse=True):
        text = f" {text} ".replace(f" {phrase} ", " room ").strip()
    found = []
    for verb, signs, usual in _ROUTINES:
        strays = [word for word in text.split() if word not in usual and word not in _FILLER]
        if len(strays) > _MOST_STRAYS or verb not in scene.lexicon.vocabulary.verbs:
            continue
        if re.search(rf"\b(?:{'|'.join(signs)})\b", text) and not _names_any(strays, scene):
            found.append((verb, len(strays)))
    return min(found, key=lambda each: each[1], default=None)


def _names_any(words: list[str], scene: Scene) -> bool:
    return any(not set(words).isdisjoint(names(noun.phrases).words) for noun in scene.known)
