"""Most lines are a direction, a verb, or a verb and a noun, just as the world spells them.

These are read here in a few steps. The full grammar reads each of them in the same way.
"""

from bunker_tui.engine.action import GO, Action
from bunker_tui.parser import english
from bunker_tui.parser.figures import is_figure
from bunker_tui.parser.scene import Scene

_SPECIAL = english.THIS_PLACE.union(
    english.PERSONS, english.EVERYTHING, english.JOINERS, english.BELONGINGS
)


def plain_command(text: str, scene: Scene) -> Action | None:
    words = tuple(text.lower().split())
    lexicon = scene.lexicon
    found = lexicon.verbs.longest(words)
    if found is None:
        way = english.WAYS.longest(words, words[:1] == (GO,))
        return scene.step(way[1]) if way and way[0] == len(words) else None
    end, verb = found
    if end == len(words):
        return Action(verb.id) if verb.target != "needed" and end == 1 else None
    name = words[end + (words[end] == "the") :]
    if verb.target == "none" or verb.second == "needed" or words[0] == GO:
        return None
    typed = " ".join(name)
    nouns = [noun for noun in scene.scope.nouns if typed in noun.phrases]
    if len(nouns) != 1 or not _SPECIAL.isdisjoint(name):
        return None
    if is_figure(words, scene):
        return None
    meant = nouns[0].synonyms.get(verb.id, verb.id)
    is_request = verb.id in lexicon.request_verbs or meant in lexicon.request_verbs
    return (
        None if is_request or words[0] in english.FIGURATIVE_VERBS else Action(meant, nouns[0].id)
    )
