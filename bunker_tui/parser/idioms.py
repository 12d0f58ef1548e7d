"""Roundabout ways to put a standard command, and the plain words for each."""

import re

from bunker_tui.parser.english import BELONGINGS, PASSAGES, word_set
from bunker_tui.parser.lexicon import Lexicon
from bunker_tui.parser.words import Words

_LOOKS = word_set("peer peek glance gaze stare squint peep")
_BAGS = "bag|backpack|pack|rucksack"
_BELONGINGS = f"(?:{'|'.join(sorted(BELONGINGS))}|{_BAGS})"
_SURROUNDINGS = "(?:the |this |my )?(?:room|area|place|surroundings)"
_SIFTING = "look (?:at|in)|(?:look|go|rummage|search|sort) through"
_POCKET = f"(?:my (?:pockets?|inventory|jacket|coat|{_BAGS})|inventory|{_BAGS})"
_A_LOOK = """look read search glance check scan skim browse peek inspection examination
    butchers squint"""
_LOOKING = f"(?:{'|'.join(_A_LOOK.split())}|once over|going over)"
_PASSAGE = f"(?:{'|'.join(sorted(PASSAGES))})"
_COMPASS = r"(?:north|south|east|west)\w*"
_BY = "(?:take|use|try|follow|(?:go|leave|exit)(?: out)? (?:through|by|via)|out|through)"
_GIVE_ME = "(?:(?:give|get|show|read) me |have |get |see |like |i (?:want|need) |id like )?"
_IDIOMS = {
    "inventory": [
        rf"(?:(?:show|list|check|see|view|open|display|search|empty|{_SIFTING})(?: me)? )?"
        rf"(?:my {_BELONGINGS}|(?:the )?inventory|inv|items|pockets)",
        rf"what (?:{_BELONGINGS} (?:do )?i have|am i wearing|do i own)",
        r"(?:whats|what is|do i have anything|have i got anything) (?:on|with) me",
        r"what(?:s| is| do i have| have i got) in my hands?",
        rf"(?:do an )?inventory check|take (?:inventory|stock)|whats? (?:is )?in my {_BELONGINGS}",
        r"(?:(?:see|check|show|list|tell)(?: me)? )?what (?:am i|im|i am) (?:carrying|holding)",
        r"(?:(?:see|check|show) )?what (?:do i have|have i got|i have|ive got)(?: (?:on|with) me)?",
    ],
    "look": [
        r"what (?:do|can) i see(?: here| around me)?|see what(?:s| is) (?:here|around)",
        r"see what(?:s| is) in (?:the|this) room",
        r"what(?:s| is) (?:here|around(?: me| here)?|in (?:here|the room|this room))",
        rf"(?:survey|scan|explore|observe|take in|take stock of|see|show(?: me)?) {_SURROUNDINGS}",
        r"what does (?:the|this) (?:room|place) look like|what(?:s| is) there to see",
        r"(?:look at|describe|see) where i am",
        r"look (?:to the )?(?:north|south|east|west|up|down|left|right|[nsew])",
        r"explore|(?:search|explore|snoop|poke) (?:a?round|about)|get my bearings|redescribe",
    ],
    "exits": [
        r"(?:list|show)(?: me)?(?: the)? exits|wh(?:at|ere) are the exits",
        r"(?:where|which ways?) can i go",
    ],
    "wait": [
        r"pass|z+|do nothing|dont do anything|let the clock (?:run|tick)",
        r"(?:let|pass|waste|spend) (?:some |the |a little )?time(?: pass| go by)?|stand still",
        r"stand (?:here|there|a?round|about|by)|wait and see(?: what happens)?",
        r"take a (?:moment|minute|second|sec|breather|(?:short|quick|little) (?:break|pause))",
        r"wait (?:for )?(?:\d+|an?|one|two|five|ten|a few|some) (?:minute|hour|turn|day|time)s?",
    ],
    "sleep": [r"go (?:back )?to (?:sleep|bed)|(?:take|have|get) (?:a|some) (?:nap|rest|sleep)"],
    "sit": [r"(?:take|have) a seat"],
    "sing": [r"(?:sing|hum|whistle) a (?:song|tune)"],
    r"look \1": [
        r"(?:have|take|get) (?:a|another|one more) (?:\w+ ){0,2}?(?:look|peek|glance|gander)\b(.*)",
        r"look (?:more )?(?:closely|closer|carefully|again|quickly|back|up|down) ((?:at|in) .+)",
    ],
    r"look at \1": [r"(?:run|cast) (?:my|an) eyes? (?:over|along|across|down|at|on) (.+)"],
    r"use \1": [
        r"(?:run|start|start up|access|boot up) (?!my (?:hand|finger))(.+)",
        r"try (.+ (?:on|in) .+)",
    ],
    r"examine \1": [
        rf"give (.+) (?:an?|another|the) (?:\w+ ){{0,2}}?{_LOOKING}",
        rf"(?:have|do|make|take) (?:an? )?(?:\w+ )?{_LOOKING} (?:of|at|on|through) (.+)",
        rf"{_GIVE_ME}(?:an? |the )?(?:\w+ )?(?:description|view|close ?up) of (.+)",
        r"(.+) description",
    ],
    r"go to \1": [
        rf"{_BY} the {_PASSAGE} (?:to|into) (the .+)",
        r"(?:take|bring|get) me (?:back )?to (.+)",
        r"(?:im|i am) going to (the .+)",
    ],
    r"go \1": [
        rf"{_BY} (?:the )?({_COMPASS}) {_PASSAGE}",
        rf"{_BY} (?:the )?{_PASSAGE} (?:(?:to|on) the |going |leading |heading )?({_COMPASS})",
        r"(?:(?:see|check|find out) what(?:s| is) in|check out|explore|try|see) "
        r"(?:the )?((?:next|other) room)",
        rf"({_COMPASS}) it is",
        rf"(?:see|find out) what(?:s| is| lies) (?:to the |further )?({_COMPASS})",
    ],
    r"pull \1": [r"give (.+) a (?:\w+ )?(?:pull|tug|yank)"],
    r"turn \1": [r"give (.+) a (?:\w+ )?(?:turn|twist|spin)"],
    r"open \1": [
        r"(?:pop|crack)(?: open)? (the .+)|see (?:if|whether) (.+) (?:opens|will open)",
        r"try ((?:the|that|this) .+)|force (.+)|give (the .+) a (?:go|try)|get (.+) to open",
        r"(?:pull|push|force|pry|prise|yank|wrench|swing|slide|crank|get|heave|lever) open (.+)",
        r"(?:pull|push|force|pry|prise|yank|wrench|swing|slide|crank|get|heave|lever) (.+) open",
    ],
    r"wear \1": [r"put (.+) on my (?:head|feet|hands|back|face)|(?:slip|pull|try) (.+) on"],
    r"take \1": [
        rf"(?:put|stick|slip|shove|pop|add|place) (.+) (?:in|into|to) {_POCKET}",
        r"(?:take|grab|get) hold of (.+)|(?:make|walk|run) off with (.+)|pickup (.+)",
        r"(?:take|grab|get) a copy of (.+)|drag (.+) (?:along|with me|along with me)",
        r"(?:carry|cart|haul|lug) (?:off|away) (.+)|(?:carry|cart|haul|lug) (.+) (?:off|away)",
    ],
    r"close \1": [r"(?:pull|push|swing|slide|slam) (.+) (?:shut|closed)"],
}
# Left as text, for `re` to compile when first needed and not at start-up.
_PATTERNS = [("|".join(forms), plain) for plain, forms in _IDIOMS.items()]
_ANY = "|".join(pattern for pattern, _ in _PATTERNS)


def plainly(words: Words, lexicon: Lexicon) -> Words | None:
    """The plain words for an idiom. None if the words are not one."""
    text = " ".join(words)
    for pattern, plain in _PATTERNS if re.fullmatch(_ANY, text) else ():
        if match := re.fullmatch(pattern, text):
            return tuple(plain.replace(r"\1", match[match.lastindex or 0]).split())
    if words[0] in _LOOKS and not lexicon.verbs.starting(words[0]):
        return ("look", *words[1:])
    return None


def without_ing(words: Words, lexicon: Lexicon) -> Words:
    """For "try opening the box" and "I'm heading east"."""
    if not words or not words[0].endswith("ing") or words == ("going",):
        return words
    stem = words[0][:-3]
    for verb in (stem, stem + "e", stem[:-1]) if len(stem) > 1 else ():
        if (verb in lexicon.first_words or verb == "try") and (
            verb != stem[:-1] or stem[-1] == stem[-2]
        ):
            return (verb, *words[1:])
    return words
