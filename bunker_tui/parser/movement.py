"""Going places: by direction, by a room's name, back, and out."""

from bunker_tui.engine.action import GO, Action
from bunker_tui.engine.vocabulary import Noun
from bunker_tui.files.text import listed
from bunker_tui.parser.english import ARTICLES, PASSAGES, THIS_PLACE, WAYS, phrase_set, word_set
from bunker_tui.parser.lexicon import DROP, ENTER, EXAMINE
from bunker_tui.parser.nouns import ROOM, Fit, best_match, could_be_name, the
from bunker_tui.parser.parse import Parse, Sure, asking, declining, doing
from bunker_tui.parser.scene import Scene
from bunker_tui.parser.words import Words

_LEAVING = word_set("leave exit")
_TOWARD = word_set("to toward towards for into onto over back on straight further deeper the")
_PASSING = word_set("through across into in inside out up down")
_BACK = phrase_set(
    """back, back again, back the way i came, the way i came, back where i was, back to where i was,
    back to the last room, back to the previous room, to the last room, to the previous room"""
)
_ONWARD = phrase_set("next room, other room, another room")
_SIDES = phrase_set("left, right, forward, forwards, backward, backwards, straight, straight on")
_STARTING = word_set("started began woke awoke")
_LYING = word_set("is are in it all")
_AFTER_A_WAY = PASSAGES | word_set("of from the this room here one stairs ladder steps")


def movement(words: Words, scene: Scene) -> Parse | None:
    if words[0] in _LEAVING:
        return _leaving(words, scene)
    if words[0] == ENTER:
        return _room(words[1:], scene) if words[1:] else _step("in", scene)
    verb = scene.lexicon.going.longest(words)
    if verb is None:
        return _unprompted(words, scene)
    where = words[verb[0] :]
    if where in _BACK or words == ("return",):
        return _back(scene)
    if words == (GO,):
        return _whither(scene)
    if where[-2:] in _ONWARD and _TOWARD.issuperset(where[:-2]):
        return _whither(scene, avoiding=scene.scope.previous)
    if where in _SIDES:
        return declining(f"Name a direction or a room. {_ways(scene)}")
    return _destination(where, scene) or _unknown(words[0], where, scene)


def go_to(room: Noun, scene: Scene) -> Parse:
    if room.id == scene.view.room:
        return declining(f"You are already in {the(room)}.", sure=Sure.CERTAIN)
    steps = scene.presenter.route(scene.view, room.id) or (room.id,)
    return doing(*(Action(GO, step) for step in steps))


def described_room(words: Words, scene: Scene) -> Noun | None:
    """The room in "the room with the barrel", "where the barrel is" and "where I started"."""
    at = next((at for at, word in enumerate(words) if word in ("with", "where", "containing")), -1)
    if at < 0 or (words[at] != "where" and words[at - 1] not in (ROOM, "one", "place")):
        return None
    vocabulary = scene.lexicon.vocabulary
    if not _STARTING.isdisjoint(words[at:]):
        return scene.noun(vocabulary.start)
    match = best_match(tuple(word for word in words[at + 1 :] if word not in _LYING), scene.known)
    homes = {vocabulary.homes.get(noun.id) for noun in match.nouns} if match else set()
    return scene.noun(homes.pop()) if len(homes) == 1 else None


def _unprompted(words: Words, scene: Scene) -> Parse | None:
    """With no verb: "east", "back", "to the kitchen"."""
    way = WAYS.longest(words)
    if way and way[0] == len(words):
        return _step(way[1], scene)
    if words in _BACK:
        return _back(scene)
    if words in _ONWARD:
        return _whither(scene, avoiding=scene.scope.previous)
    if way or words[0] in ("to", "back", "into"):
        found = _destination(words, scene, things=False)
        return found if found and found.actions else None
    return None


def _destination(words: Words, scene: Scene, *, things: bool = True) -> Parse | None:
    """Without `things`, only a direction or a room will do."""
    start = _past_toward(words, 0)
    way = WAYS.longest(words, start)
    if way is None:
        return _room(words[start:], scene) or (_thing(words, start, scene) if things else None)
    end, direction = way
    onward = words[end:]
    if _AFTER_A_WAY.issuperset(onward) and not (direction == "in" and scene.find(onward)):
        return _step(direction, scene)
    if onward[0] in ("of", "from", "through"):
        return _step_by(direction, onward[1:], scene) if things else None
    beyond = _past_toward(words, end)
    room = _room(words[start:], scene) or _room(words[beyond:], scene)
    if room or not things:
        return room
    if direction == "in" and all(exit.direction != "in" for exit in scene.scope.exits):
        return _thing(words, beyond, scene)
    return _step_by(direction, onward, scene)


def _past_toward(words: Words, start: int) -> int:
    return next((at for at in range(start, len(words)) if words[at] not in _TOWARD), len(words))


def _step_by(direction: str, name: Words, scene: Scene) -> Parse | None:
    """For "up the ladder" and "out of the kitchen", but not "out of my mind"."""
    if scene.find(name):
        return _step(direction, scene)
    return _step(direction, scene).at_most(Sure.DOUBTFUL) if could_be_name(name) else None


def _step(direction: str, scene: Scene) -> Parse:
    return doing(scene.step(direction))


def _room(words: Words, scene: Scene) -> Parse | None:
    match = best_match(words, scene.of_kind(ROOM))
    if match is None:
        return None
    thing = best_match(words, [noun for noun in scene.scope.nouns if noun.kind != ROOM])
    if thing and thing.fit > match.fit:
        return None
    rooms = [room for room in match.nouns if room.id != scene.view.room] or [*match.nouns]
    if len(rooms) > 1:
        return asking("Where to?", [Action(GO, room.id) for room in rooms])
    return go_to(rooms[0], scene)


def _thing(words: Words, start: int, scene: Scene) -> Parse | None:
    """Going into a thing is entering it, and going up to one is having a look or a walk."""
    if not words or not (words[0] in _TOWARD or words[0] in _PASSING) or words[0] in ARTICLES:
        return None
    name = words[start + (words[start : start + 1] in (("through",), ("across",))) :]
    match = scene.find(name)
    verb = EXAMINE if _PASSING.isdisjoint(words) else ENTER
    if match is None or verb not in scene.lexicon.vocabulary.verbs:
        return None
    home = scene.noun(scene.lexicon.vocabulary.homes.get(match.nouns[0].id))
    if home and verb == EXAMINE and match.nouns[0] not in scene.scope.nouns:
        return go_to(home, scene).at_most(Sure.LIKELY)
    actions = [Action(noun.synonyms.get(verb, verb), noun.id) for noun in match.nouns]
    if len(actions) > 1:
        return asking("Which do you mean?", actions)
    return doing(*actions, sure=Sure.LIKELY)


def _leaving(words: Words, scene: Scene) -> Parse | None:
    what = words[1:]
    if all(word in THIS_PLACE or word in ARTICLES for word in what) and what[-1:] != ("that",):
        return _out_of_room(scene) if ROOM in what else _step("out", scene)
    match = scene.find(what[:-1] if what[-1] in ("here", "behind") else what)
    if match and match.fit >= Fit.HEAD and match.nouns[0].id in scene.scope.held:
        return doing(Action(DROP, match.nouns[0].id), sure=Sure.LIKELY)
    if match and match.nouns[0].id == scene.view.room:
        return _out_of_room(scene)
    if WAYS.longest(what) or what[0] in ("to", "for"):
        return _destination(what, scene, things=False)
    found = _step_by("out", what[1:] if what[0] in ("through", "by", "via") else what, scene)
    return found and found.at_most(Sure.LIKELY)


def _out_of_room(scene: Scene) -> Parse:
    """Only as far as the next room, even where "out" means leaving the whole place."""
    return _step("out", scene) if "out" in dict(scene.scope.exits) else _whither(scene)


def _back(scene: Scene) -> Parse:
    if scene.scope.previous is None:
        return declining(f"You haven't come from anywhere yet. {_ways(scene)}", sure=Sure.CERTAIN)
    return doing(Action(GO, scene.scope.previous))


def _whither(scene: Scene, avoiding: str | None = None) -> Parse:
    rooms = list(dict.fromkeys(exit.room for exit in scene.scope.exits))
    actions = [Action(GO, room) for room in rooms if room != avoiding or len(rooms) == 1]
    if len(actions) > 1:
        return asking("Where to?", actions)
    return doing(*actions, sure=Sure.LIKELY) if actions else declining(_ways(scene))


def _unknown(verb: str, where: Words, scene: Scene) -> Parse | None:
    is_led = where[:1] in (("to",), ("into",), ("toward",), ("towards",))
    name = where[1:] if is_led else where
    if not could_be_name(name) or not (is_led or verb in (GO, "walk", "goto", "visit")):
        return None
    is_talked_of = name[-1] in scene.lexicon.spoken_words
    message = f"You don't know the way to any such place. {_ways(scene)}"
    return declining(message, name[-1], Sure.DOUBTFUL if is_talked_of else Sure.LIKELY)


def _ways(scene: Scene) -> str:
    directions = [exit.direction for exit in scene.scope.exits]
    return f"You can go {listed(directions, 'or')}." if directions else "You see no way on."
