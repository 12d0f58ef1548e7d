"""Going places: by direction, by a room's name, back, and out."""

from collections.abc import Sequence

from bunker_tui.engine.action import GO, Action
from bunker_tui.engine.vocabulary import Noun
from bunker_tui.files.text import listed
from bunker_tui.language import small_words as small
from bunker_tui.language.command import LIKELY, POSSIBLE, Command, asking, declining, doing
from bunker_tui.language.names import ROOM, Fit, best_match, could_be_name, mentions, the
from bunker_tui.language.scene import Scene
from bunker_tui.language.tokens import Words
from bunker_tui.language.verbs import DROP, ENTER, EXAMINE, TypedVerb


def movement(words: Words, scene: Scene, has_subject: bool = False) -> Command | None:
    """After a subject, as in "I'm down", a direction needs its verb."""
    if leaving := small.LEAVING.longest(words):
        return _leaving(words[leaving[0] :], scene)
    verbs = {verb.id: end for end, verb in reversed(list(scene.lexicon.verbs.at(words)))}
    if GO in verbs and words not in small.GOING_BACK:
        where = _past_vehicle(words[verbs[GO] :], scene)
        return _destination(where, scene) or _thing(where, scene) or _unknown(where, scene)
    if ENTER in verbs and words[verbs[ENTER] :]:
        return _room(words[verbs[ENTER] :], scene)
    if has_subject:
        return None
    found = _destination(words, scene)
    if found is None or GO in verbs or small.DIRECTIONS.longest(words):
        return found
    return found._replace(is_guess=True) if found.reading.actions else found.at_most(POSSIBLE)


def _past_vehicle(words: Words, scene: Scene) -> Words:
    """The way, in "row the boat south"."""
    for end in range(len(words) - 1, 0, -1) if scene.scope.aboard else ():
        match = scene.find(words[:end])
        if match and match.fit >= Fit.HEAD and match.nouns[0].id == scene.scope.aboard:
            return words[end:] if words[0] not in small.PREPOSITIONS else words
    return words


def go_to(rooms: Sequence[Noun], scene: Scene) -> Command:
    """To the room that a name means."""
    elsewhere = [room for room in rooms if room.id != scene.view.room]
    if not elsewhere:
        return declining(f"You are already in {the(rooms[0])}.")
    if elsewhere[1:]:
        return asking("Where to?", [Action(GO, room.id) for room in elsewhere])
    steps = scene.presenter.route(scene.view, elsewhere[0].id) or (elsewhere[0].id,)
    return doing(*(Action(GO, step) for step in steps))


def go_back(scene: Scene) -> Command:
    if scene.scope.previous is None:
        return declining(f"You haven't come from anywhere yet. {_ways(scene)}")
    return doing(Action(GO, scene.scope.previous))


def go_on(scene: Scene, avoiding: str | None = None) -> Command:
    """By the only exit, or else the player is asked."""
    rooms = list(dict.fromkeys(exit.room for exit in scene.scope.exits))
    actions = [Action(GO, room) for room in rooms if room != avoiding or len(rooms) == 1]
    if len(actions) > 1:
        return asking("Where to?", actions)
    return doing(*actions)._replace(is_guess=True) if actions else declining(_ways(scene))


def home_of(things: Sequence[Noun], scene: Scene) -> Noun | None:
    """The room in "the room with the barrel"."""
    homes = {scene.vocabulary.homes.get(thing.id) for thing in things}
    return scene.noun(homes.pop()) if len(homes) == 1 else None


def _destination(words: Words, scene: Scene) -> Command | None:
    if not words:
        return go_on(scene)
    if words in small.GOING_BACK:
        return go_back(scene)
    if way := small.DIRECTIONS.longest(words):
        onward = words[way[0] :]
        if not onward:
            return doing(scene.step(way[1]))
        # "North to the kitchen" and "up the ladder", but not "down with you".
        if room := _destination(onward, scene) if onward[0] in small.TOWARD else None:
            return room
        if way[1] != "in" and scene.find(onward):
            return doing(scene.step(way[1]))
    if words in small.GOING_ON:
        return go_on(scene, avoiding=scene.scope.previous)
    if room := _room(words, scene) or _described(words, scene):
        return room
    return _destination(words[1:], scene) if words[0] in small.TOWARD and words[1:] else None


def _room(words: Words, scene: Scene) -> Command | None:
    match = best_match(words, scene.of_kind(ROOM))
    thing = match and best_match(words, scene.scope.nouns)
    if match is None or (thing and thing.fit > match.fit):
        return None
    found = go_to(match.nouns, scene)
    return found if match.fit >= Fit.HEAD else found.at_most(LIKELY)


def _described(words: Words, scene: Scene) -> Command | None:
    """For "the room with the barrel", "where the barrel is" and "where I started"."""
    if "where" not in words[:2] and words[:2] != (ROOM, "with"):
        return None
    named = next(mentions(words[1:], [n for n in scene.known if n.kind != ROOM]), None)
    room = home_of(named.nouns, scene) if named else None
    if not small.STARTING.isdisjoint(words):
        room = scene.noun(scene.vocabulary.start)
    return go_to([room], scene).at_most(LIKELY) if room and words[1:2] != ("is",) else None


def _thing(words: Words, scene: Scene) -> Command | None:
    """Going to a thing is looking at it, or walking to its room. Going in it is entering it."""
    start = next((at for at, word in enumerate(words) if word not in small.TOWARD), len(words))
    match = scene.find(words[start:]) if words[start:] else None
    if match is None or match.fit < Fit.HEAD:
        return None
    if match.nouns[0] not in scene.scope.nouns and (room := home_of(match.nouns, scene)):
        return go_to([room], scene)._replace(is_guess=True)
    is_entry = not {"in", "into", "onto"}.isdisjoint(words[:start])
    verb = scene.vocabulary.verbs[ENTER if is_entry else EXAMINE]
    return TypedVerb(verb, (), scene).on_one_of(match.nouns).at_most(LIKELY)


def _leaving(words: Words, scene: Scene) -> Command | None:
    if not words:
        return doing(scene.step("out"))
    match = scene.find(words[:-1] if words[1:] and words[-1] in ("here", "behind") else words)
    named = match.nouns[0].id if match and match.fit >= Fit.HEAD else None
    if named in scene.scope.held:
        return doing(Action(DROP, named))._replace(is_guess=True)
    if named == scene.view.room or words[-1] == ROOM:
        # Only as far as the next room, even where "out" means leaving the whole place.
        return doing(scene.step("out")) if "out" in dict(scene.scope.exits) else go_on(scene)
    if named and named == scene.scope.aboard:
        return doing(scene.step("out"))
    if words in small.THIS_PLACE:
        return doing(scene.step("out")).at_most(POSSIBLE)
    found = _destination(words, scene)
    return found and found.at_most(LIKELY)


def _unknown(words: Words, scene: Scene) -> Command | None:
    if words in small.SIDES:
        return declining(f"Name a direction or a room. {_ways(scene)}")
    name = words[1:] if words[0] in small.TOWARD else words
    if not could_be_name(name):
        return None
    message = f"You don't know the way to any such place. {_ways(scene)}"
    return declining(message, name[-1]).at_most(LIKELY if name != words else POSSIBLE)


def _ways(scene: Scene) -> str:
    directions = [exit.direction for exit in scene.scope.exits]
    return f"You can go {listed(directions, 'or')}." if directions else "You see no way on."
