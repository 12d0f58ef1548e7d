"""What a character knows and may say now, for a language model that speaks for it."""

from bunker_tui.engine.presenter import Knowledge
from bunker_tui.games.adventure.conversation.answers import AnswerIndex
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.schema import Text
from bunker_tui.games.adventure.state import State


def knowledge_of(
    queries: WorldQueries, index: AnswerIndex, state: State, speaker: str
) -> Knowledge:
    """Every text is in the variant that holds now, so a secret is still an evasion."""

    def worded(text: Text) -> str:
        at = queries.variant(text, state)
        return "" if at is None else text[at].text[0]

    character, adventure = queries.characters[speaker], queries.adventure
    existing = index.always | index.context(state).available
    # Until a point can be granted, what sounds like one is mostly plain fact.
    points = [name for name, it in adventure.points.items() if queries.holds(it.when, state)]
    return Knowledge(
        facts=tuple(filter(None, map(worded, character.facts.values()))),
        answers={
            name: worded(it.say) for name, it in character.answers.items() if name in existing
        },
        steps=frozenset([*points, *adventure.arguments] if points else []) - state.flags,
        awaits_reply=bool(state.said.question or state.said.asking_rule),
    )
