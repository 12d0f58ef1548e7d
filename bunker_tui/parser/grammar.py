"""A line's first command: where it ends, and whether it is a command at all."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from bunker_tui.engine.action import GO, SAY
from bunker_tui.engine.vocabulary import DIRECTIONS
from bunker_tui.files.limits import COMMANDS_IN_A_LINE
from bunker_tui.parser import english
from bunker_tui.parser.commands import command
from bunker_tui.parser.cues import WAIT
from bunker_tui.parser.figures import is_figure
from bunker_tui.parser.gist import PLAIN, gist
from bunker_tui.parser.lexicon import EXAMINE, INVENTORY, LOOK, TALK
from bunker_tui.parser.parse import Parse, Sure
from bunker_tui.parser.reading import Reader, Reading
from bunker_tui.parser.scene import Scene
from bunker_tui.parser.talk import Utterance, framed, is_frame, past_openers, spoke
from bunker_tui.parser.words import QUOTE, STOPS, Line, Words

_BREAKS = STOPS | english.JOINERS
_STEPS = english.word_set("n s e w ne nw se sw u d")
_BEFORE_A_VERB = english.word_set("go try ahead")
"""As in "go and look"."""
_HARMLESS = (GO, LOOK, EXAMINE, INVENTORY, WAIT)
_REPEATS = (("again",), ("g",))
_SHORT_CLAUSE = 3
_MOST_BREAKS = 8
"""How many places are tried for the end of the first command."""


def first_command(line: Line, scene: Scene) -> Reading | Utterance:
    words = line.words
    if len(words) > 1 and _STEPS.issuperset(words):
        return first_command(Line(". ".join(words)), scene)
    if _BREAKS.isdisjoint(words):
        return _clause(line, len(words), command(words, scene), scene)
    for end, onward in islice(_breaks(words, 0), _MOST_BREAKS):
        if onward == len(words):
            break
        if found := _before(line, end, onward, scene):
            if _has_too_many(words, scene):
                message = f"A line can hold at most {COMMANDS_IN_A_LINE} commands."
                return Reading(Reader.GRAMMAR, message=message, past_limit=True)
            return found._replace(rest=". ".join(filter(None, (found.rest, line.typed(onward)))))
        is_sentence = not STOPS.isdisjoint(words[end:onward]) and past_openers(words) < end
        if is_sentence and not is_frame(words):
            break
    return _clause(line, len(words), command(words, scene), scene)


def _clause(line: Line, end: int, parse: Parse | None, scene: Scene) -> Reading | Utterance:
    """The line up to `end`, as the command that it was parsed as, or else as speech."""
    text = line.typed(0, end) if end < len(line.words) else line.text.strip()
    if parse is None:
        return framed(line, end, scene) or _unsure(text, line.words[:end], None, scene)
    reading = parse.reading
    is_request = bool(reading.actions) and reading.actions[0].verb == SAY
    if is_request:
        request = spoke(replace(reading.actions[0], words=text), Reader.GRAMMAR, scene)
        reading = request._replace(actions=request.actions + reading.actions[1:])
    if _is_role_play(text) and not parse.actions:
        return Utterance(text)
    is_firm = parse.sure > Sure.DOUBTFUL
    if is_firm and parse.actions and (is_request or line.words[0] != QUOTE):
        return reading
    if spoken := framed(line, end, scene):
        return spoken
    if is_firm and not reading.unknown:
        return reading
    unsure = _unsure(text, line.words[:end], reading, scene)
    # "Take a walk east" is no search for a walk. Only a harmless gist may overrule a refusal.
    actions = unsure.fallback.actions if unsure.fallback else ()
    is_harmless = unsure.doubt >= PLAIN and actions[-1].verb in _HARMLESS
    return reading if is_firm and not is_harmless else unsure


def _unsure(text: str, words: Words, doubtful: Reading | None, scene: Scene) -> Utterance:
    """Speech, with the command that it is if it means little."""
    found = None if _is_role_play(text) or is_figure(words, scene) else gist(words, scene)
    if found:
        return Utterance(text, fallback=found.reading, doubt=found.doubt)
    return Utterance(text, fallback=doubtful)


def _is_role_play(text: str) -> bool:
    """A deed between stars, with something said beside it."""
    return "*" in text and not (text.startswith("*") and text.rstrip(".").endswith("*"))


def _breaks(words: Words, start: int) -> Iterator[tuple[int, int]]:
    """Each run of stops and joiners outside quotes: where it starts, and where it ends."""
    at, is_quoted = start, False
    while at < len(words):
        is_quoted ^= words[at] == QUOTE
        end = at
        while not is_quoted and end < len(words) and words[end] in _BREAKS:
            end += 1
        if end > at > start:
            yield at, end
        at = max(end, at + 1)


def _before(line: Line, end: int, onward: int, scene: Scene) -> Reading | Utterance | None:
    """What comes before a break, if the break is between commands and not within a sentence."""
    words = line.words
    head, marks = words[:end], words[end:onward]
    is_hard = "then" in marks or not STOPS.isdisjoint(marks)
    if marks == ("and",) and (head[-1] in _BEFORE_A_VERB or past_openers(words) == onward):
        return None
    if is_frame(head):
        is_closed = is_hard or head[-1] == QUOTE or "about" in head[:5]
        is_followed = is_closed and _are_commands(words, onward, scene)
        return _clause(line, end, None, scene) if is_followed else None
    parse = command(head + marks[:1] if marks[0] == "?" else head, scene)
    if parse is None:
        return None
    # A name before a break hails someone, and a doubtful refusal is no reason to cut a sentence.
    if parse.sure is Sure.DOUBTFUL and (not parse.actions or parse.actions[0].verb == TALK):
        return None
    if not is_hard and scene.find(_next_clause(words, onward)):
        return None
    if _may_open_a_remark(head, parse, scene):
        is_followed = _are_commands(words, onward, scene)
    else:
        is_followed = is_hard or _is_command(_next_clause(words, onward), scene, Sure.DOUBTFUL)
    return _clause(line, end, parse, scene) if is_followed else None


def _may_open_a_remark(head: Words, parse: Parse, scene: Scene) -> bool:
    """As in "Look, I'll die in here", "Open the door. It's my life" and "Go outside. Why not?"."""
    if not parse.reading.actions:
        return parse.sure < Sure.CERTAIN
    if parse.sure is Sure.DOUBTFUL or scene.find(head[past_openers(head) :]):
        return True
    action = parse.reading.actions[0]
    if action.verb == GO:
        is_crossing = head[-1] in english.THRESHOLDS
        return action.target in DIRECTIONS or is_crossing or english.INTERJECTIONS.issuperset(head)
    if action.target is None:
        return head[-1] in english.INTERJECTIONS
    return action.verb == SAY or all(noun.id != action.target for noun in scene.scope.nouns)


def _next_clause(words: Words, start: int) -> Words:
    return words[start : next(_breaks(words, start), (len(words), 0))[0]]


def _clauses(words: Words) -> Iterator[Words]:
    start = 0
    for end, onward in _breaks(words, start):
        yield words[start:end]
        start = onward
    if start < len(words):
        yield words[start:]


def _is_command(clause: Words, scene: Scene, least: Sure) -> bool:
    """By its shape alone, since what it names may only come into view on the way."""
    if clause in _REPEATS or is_frame(clause):
        return True
    parse = command(clause, scene)
    if parse is None:
        return False
    is_request = bool(parse.actions) and parse.actions[0].verb == SAY
    return least is Sure.DOUBTFUL or (parse.sure >= least and not is_request)


def _are_commands(words: Words, start: int, scene: Scene) -> bool:
    clause = _next_clause(words, start)
    is_hedged = clause[0] in english.SENTENCE_WORDS and len(clause) > 1
    return not is_hedged and _is_command(clause, scene, Sure.LIKELY)


def _has_too_many(words: Words, scene: Scene) -> bool:
    """Goes by a clause's length and first word, which is far quicker than reading each."""
    tables = (english.WAYS, scene.lexicon.going, scene.lexicon.verbs)
    commands = sum(
        len(clause) <= _SHORT_CLAUSE or is_frame(clause) or any(t.longest(clause) for t in tables)
        for clause in _clauses(words)
    )
    return commands > COMMANDS_IN_A_LINE
