"""Flags, counters, phases, verbs, rules, hints, endings and options."""

from typing import Annotated, Literal

from pydantic import Field

from bunker_tui.files.schema import Key, Strict
from bunker_tui.games.adventure.schema.conditions import (
    ALWAYS_FIELD,
    Condition,
    Many,
    Text,
    Variant,
)
from bunker_tui.games.header import Id


class Flag(Strict):
    note: str = ""
    """Announced when the flag is set, and kept in the notes while it is."""
    reveals: Many[str] = ()
    """Phrases that a narrating model may not use until the flag is set."""
    points: int = 0
    """Added to the score while it is set."""
    carried: bool = False
    """An ending of the world before this one may set it, through `--set remembers=FLAG,FLAG`."""


class Counter(Strict):
    """A whole number from 0 to `max`."""

    max: int = Field(ge=1)
    """Counting stops here."""
    start: int = Field(0, ge=0)
    """Its value at the start, and after `reset`."""


class Phase(Strict):
    """The first whose condition holds is the phase."""

    id: Id
    """Its name in conditions."""
    when: Condition = ALWAYS_FIELD
    """Left out, it always holds."""
    prompts: dict[str, str] = {}
    """By character: the name of a bundled prompt for a narrating model."""


class VerbSpec(Strict):
    """A verb of the world's own, or keys to replace in a standard one."""

    phrases: Many[str] = ()
    """Ways to type it. They add to those of a standard verb."""
    target: Literal["none", "optional", "needed"] = "optional"
    """Whether it takes an object."""
    second: Literal["none", "optional", "needed"] = "none"
    """Whether it takes a second object."""
    links: Many[str] = ()
    """The words that bring in a second object."""
    text: bool = False
    """It takes exact words or a number, as `type 1234` does."""
    alone: Text = ()
    """The answer with no target, where nothing else gives one."""
    on_thing: Text = ()
    """The answer with a target, which `{thing}` names."""
    on_character: Text = ()
    """The answer when the target is a character."""


class Trigger(Strict):
    """Matches an action that has one of the values of each key given."""

    verb: Many[str] = ()
    """`say` if left out and there is an intent."""
    target: Many[str] = ()
    """A thing or character; for `go` a room, or a direction that has no exit; `nothing`."""
    second: Many[str] = ()
    """The other object, or `nothing`."""
    intent: Many[str] = ()
    """What the player means by what they say."""
    text: Many[Annotated[str, Field(coerce_numbers_to_str=True)]] = ()
    """The exact words or number that are said, typed or set. Letter case makes no difference."""
    actor: Many[str] = ()
    """The character who is told to do it. Left out, it is the player who acts."""


class ActionSpec(Strict):
    """One action."""

    verb: str = "say"
    target: str | None = None
    second: str | None = None
    intent: str | None = None


class Ask(Strict):
    """The actions that answer a yes-or-no question, which the rule's text puts."""

    yes: ActionSpec
    """What a yes does."""
    no: ActionSpec | None = None
    """What a no does."""


class Rule(Strict):
    """On this action, when these conditions hold, make these changes and say this."""

    id: Id | None = None
    """Its name in `/debug`."""
    on: Many[Trigger] = ()
    """The first rule that matches an action takes the place of its usual result."""
    except_: Many[Trigger] = Field(default=(), alias="except")
    """Actions that the rule leaves alone, though `on` matches them."""
    every_turn: bool = False
    """In place of `on`. After each accepted action, all such rules that hold run in order."""
    when: Condition = ALWAYS_FIELD
    """The rule is passed over unless this holds."""
    chance: int = Field(100, ge=1, le=100)
    """The percentage of turns on which it holds, by the game's seed."""
    intended_loss: bool = False
    """It is meant to be able to make the game unwinnable, so `check` does not report that."""
    after: bool = False
    """The action has its usual result first, and the rule follows if that was accepted."""
    refuse: bool = False
    """The action is refused, and `say` gives the reason."""
    set: Many[str] = ()
    """Flags to set."""
    clear: Many[str] = ()
    """Flags to clear."""
    move: dict[str, str] = {}
    """Things, characters or `player`, each to a place. `here` is the player's room."""
    aboard: str | None = None
    """Puts the player in or on an enterable thing that is in the room, or on `nothing`."""
    state: dict[str, str] = {}
    """Things or rooms, each to a state."""
    unlock: Many[str] = ()
    """Exits to unlock, written `room.direction`."""
    lock: Many[str] = ()
    """Exits to lock again."""
    count: dict[str, int] = {}
    """Added to counters."""
    reset: Many[str] = ()
    """Counters put back to their start."""
    trust: dict[str, int] = {}
    """Added to characters' trust."""
    end: str | None = None
    """The ending to reach. The first one stands."""
    finish: bool = False
    """Shows the epilogue of an ending that played on."""
    ask: Ask | None = None
    """Takes a yes or a no on the next line as an answer to `say`."""
    say: Text = ()
    """Chosen by the state before the changes."""
    brief: str = ""
    """What a narrating model should get across."""


class DerivedRule(Rule):
    """A rule that stands for part of an argument, or for a character's wandering."""

    source: Key = ()
    """The table that it comes from."""
    essential: bool = False
    """If it can never fire, that table has a fault."""
    grants: bool = False
    """Its text asks for the rest of an argument, so it is left out of a turn that concludes one."""
    concludes: bool = False
    wanderer: str | None = None
    """The character who takes a step."""


class Hint(Strict):
    """The author's wording for when the next useful action matches `on`."""

    on: Many[Trigger]
    """The actions that it is for."""
    when: Condition = ALWAYS_FIELD
    """It is used while this holds."""
    nudge: str
    """The first hint: a push in the right direction."""
    clue: str = ""
    """The second hint. The third is always the line to type."""


class Ending(Strict):
    title: str
    """Shown when the game ends."""
    wins: bool
    """A state from which no winning ending can be reached is a dead end."""
    epilogue: Text = ()
    """Told when the game ends."""
    details: tuple[Variant, ...] = ()
    """Each one that holds is told before the epilogue."""
    confirm: str = ""
    """A question to ask before typed text may bring this ending about."""
    plays_on: bool = False
    """Play goes on, and the epilogue waits for a rule with `finish`."""
    sequel: str = ""
    """A bundled world to offer afterwards."""
    carries: dict[str, Condition] = {}
    """Flags of the sequel, each set there if its condition held when this game ended."""


class Option(Strict):
    """A choice that is made with `--set` when a game begins."""

    values: dict[Id, Many[str]] = Field(min_length=1)
    """The flags that each value sets at the start. The first value is the default."""
    offers: dict[str, str] = {}
    """By value: how the title screen, and the screen after a win, offer it."""
