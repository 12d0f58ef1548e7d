"""Gathers what a narrating model is told of a turn, and the check that its reply must pass."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, NamedTuple

from bunker_tui.engine.action import SAY, Action
from bunker_tui.engine.outcome import Outcome, Style
from bunker_tui.engine.passage import Passage
from bunker_tui.engine.presenter import Knowledge
from bunker_tui.engine.view import View
from bunker_tui.engine.world import AnyWorld
from bunker_tui.llm.calls import prompt
from bunker_tui.narrator.model_check import ReplyCheck, mentions
from bunker_tui.narrator.plain import passage_text

RECENT_PASSAGES = 12
NEAREST_ANSWERS = 8

_RECENT_CHARACTERS = 400
_TALK = (Style.TYPED, Style.SPEECH, Style.NOTE)
_TOLD = (Style.STORY, Style.SPEECH, Style.NOTE, Style.HEADING)
"""A name in a typed line or a refusal may be only the player's guess."""


class Understanding(NamedTuple):
    """What the narrator borrows from the reader of typed lines."""

    nearest: Callable[[str, Collection[str], int], Sequence[str]]
    """Of these answers, so many that are most like a line, the best first."""
    intents: Callable[[str, View], Collection[str]]
    """The intents that a line would have, if the player typed it."""


class PlayedTurn(NamedTuple):
    """A seat's own turn, as the rules decided it and the author worded it."""

    action: Action
    outcome: Outcome
    view: View
    """After the turn."""
    passages: Sequence[Passage]
    earlier: Sequence[Passage]
    """The end of the log before it."""
    opening: Sequence[Passage]


class NarratorPrompt(NamedTuple):
    instructions: str
    background: dict[str, Any]
    data: dict[str, Any]
    check: ReplyCheck


def prompt_for(
    world: AnyWorld,
    turn: PlayedTurn,
    speeches: Sequence[Passage],
    knowledge: Knowledge,
    understanding: Understanding,
) -> NarratorPrompt:
    """It holds no secret but the player's own guesses, which are always passed on."""
    presenter, view, speaker = world.presenter, turn.view, speeches[0].speaker
    briefing, authored = presenter.briefing(view), [speech.text for speech in speeches]
    told = _texts(turn.passages, view, (*_TOLD, Style.REFUSAL))
    line = turn.action.words or presenter.label(view, turn.action)

    check = ReplyCheck("\n".join(told), "\n".join(briefing.facts))
    check.keep_secret(presenter.unrevealed(view))
    facts = [fact for fact in knowledge.facts if not check.spoils(fact)]
    nearest = (
        understanding.nearest(line, knowledge.answers, NEAREST_ANSWERS) if turn.action.words else []
    )
    answers = [knowledge.answers[name] for name in nearest]
    answers = [answer for answer in answers if answer and not check.spoils(answer)]
    check.allow("\n".join([*facts, *answers]))
    earlier = "\n".join(_texts([*turn.opening, *turn.earlier], view, _TOLD))
    check.keep_unnamed(presenter.unmet(view), earlier)

    voice = check.spoiler_free(prompt(briefing.prompts.get(speaker, "character")))
    persona = check.spoiler_free(briefing.voices[speaker])
    brief = check.spoiler_free(turn.outcome.brief)
    # With nothing decided and something to answer from, the author's reply is only a best guess.
    is_fixed = turn.action.verb != SAY or turn.outcome.decided or knowledge.awaits_reply
    is_open = bool(facts or answers) and not is_fixed
    instructions = "\n\n".join(
        [voice, prompt("narrator"), prompt("answer" if is_open else "retell")]
    )
    recent = _texts(turn.earlier, view, _TALK)[-RECENT_PASSAGES:]
    data = {
        "situation": briefing.facts,
        "answers": answers,
        "recent": [text[:_RECENT_CHARACTERS] for text in recent],
        "player": line,
        "turn": told,
        "brief": brief,
        "speeches": authored,
    }
    check.believe(brief)
    check.allow_figures("\n".join([voice, persona, earlier]))
    check.forbid_echo("\n".join([instructions, persona, brief, line]))
    check.forbid(n for n in fixed_names(world, view) if not mentions("\n".join(authored), n))
    return NarratorPrompt(
        instructions, {"speaker": speaker, "persona": persona, "knows": facts}, data, check
    )


def fixed_names(world: AnyWorld, view: View) -> list[str]:
    """In a game of secrets, who and what a speech names is the very information."""
    return [noun.name for noun in world.presenter.scope(view).nouns] if world.has_secrets else []


def _texts(passages: Iterable[Passage], view: View, styles: Collection[Style]) -> list[str]:
    return [passage_text(p) for p in passages if p.style in styles and p.seen_by(view.seat)]
