"""What characters answer when no rule has anything to add."""

from bunker_tui.engine.action import OTHER, Action
from bunker_tui.games.adventure.atlas import Atlas
from bunker_tui.games.adventure.result import Line, Result, done, refused, written
from bunker_tui.games.adventure.state import State


def say(atlas: Atlas, state: State, action: Action) -> Result:
    name = str(action.target)
    character = atlas.characters[name]
    more = character.more if action.args.get("more") else {}
    line = (
        written(atlas, state, f"{name} more", more, action.intent if not action.second else None)
        or _about(atlas, state, name, action.second)
        or written(atlas, state, name, character.replies, action.intent)
        or written(atlas, state, name, character.replies, OTHER)
    )
    return Result((line,)) if line else done(atlas, "no_reply")


def talk(atlas: Atlas, state: State, action: Action) -> Result:
    return done(atlas, "listening")


def show(atlas: Atlas, state: State, action: Action) -> Result:
    if action.second not in atlas.characters:
        return refused(atlas, "not_a_character")
    line = _about(atlas, state, action.second, action.target)
    line = line or _offered(atlas, state, action.second, action.verb)
    return Result((line,)) if line else done(atlas, "not_interested")


def give(atlas: Atlas, state: State, action: Action) -> Result:
    """Only a rule makes a character take something, so that no gift strands the player."""
    if action.second not in atlas.characters:
        return refused(atlas, "not_a_character")
    if not atlas.carried(state, str(action.target)):
        return refused(atlas, "not_held")
    line = _offered(atlas, state, action.second, action.verb)
    return Result((line,), refusal="not_wanted") if line else refused(atlas, "not_wanted")


def _offered(atlas: Atlas, state: State, name: str, verb: str) -> Line | None:
    return written(atlas, state, name, atlas.characters[name].verbs, verb)


def _about(atlas: Atlas, state: State, name: str, subject: str | None) -> Line | None:
    return written(atlas, state, f"{name} about", atlas.characters[name].about, subject)
