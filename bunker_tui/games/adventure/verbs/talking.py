"""What characters answer when no rule has anything to add."""

from bunker_tui.engine.action import OTHER, Action
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.result import Narration, Result, done, refused, written
from bunker_tui.games.adventure.state import State


def say(queries: WorldQueries, state: State, action: Action) -> Result:
    if (name := action.target) is None:
        return refused(queries, "nobody_hears")
    character = queries.characters[name]
    more = character.more if action.args.get("more") else {}
    line = (
        written(queries, state, f"{name} more", more, action.intent if not action.second else None)
        or _about(queries, state, name, action.second)
        or written(queries, state, name, character.replies, action.intent)
        or written(queries, state, name, character.replies, OTHER)
    )
    return Result((line,)) if line else done(queries, "no_reply")


def talk(queries: WorldQueries, state: State, action: Action) -> Result:
    return done(queries, "listening")


def show(queries: WorldQueries, state: State, action: Action) -> Result:
    if action.second not in queries.characters:
        return refused(queries, "not_a_character")
    line = _about(queries, state, action.second, action.target)
    line = line or _offered(queries, state, action.second, action.verb)
    return Result((line,)) if line else done(queries, "not_interested")


def give(queries: WorldQueries, state: State, action: Action) -> Result:
    """Only a rule makes a character take something, so that no gift strands the player."""
    if action.second not in queries.characters:
        return refused(queries, "not_a_character")
    if not queries.carried(state, str(action.target)):
        return refused(queries, "not_held")
    line = _offered(queries, state, action.second, action.verb)
    return Result((line,), refusal="not_wanted") if line else refused(queries, "not_wanted")


def _offered(queries: WorldQueries, state: State, name: str, verb: str) -> Narration | None:
    return written(queries, state, name, queries.characters[name].verbs, verb)


def _about(queries: WorldQueries, state: State, name: str, subject: str | None) -> Narration | None:
    return written(queries, state, f"{name} about", queries.characters[name].about, subject)
