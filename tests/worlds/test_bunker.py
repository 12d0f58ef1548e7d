"""The Bunker against its table of rules, which is written out here apart from the world's files."""

import re
from collections import deque
from functools import cache
from typing import NamedTuple

import pytest

from bunker_tui.engine.action import Action
from bunker_tui.engine.rules import Setup
from bunker_tui.narrator.authored import narrate
from tests.player import bundled_world

ROOMS = ("living_quarters", "control_room", "maintenance_bay")
DEAD, TRIED, PARADOX, CONCEDES, OPENED = FLAGS = (
    "sensors_dead_discovered",
    "repair_attempted",
    "paradox_revealed",
    "ai_concedes",
    "door_opened",
)
PHASES = {
    "resolution": OPENED,
    "confrontation": CONCEDES,
    "failed_repair": PARADOX,
    "suspicion": DEAD,
}
ARGUMENTS = (
    "invoke_survival",
    "compare_outcomes",
    "highlight_contradiction",
    "reference_cryo_logic",
)
QUESTIONS = ("date", "status", "others", "haven", "supplies", "directives", "outside", "sensors")
INTENTS = (
    *(f"ask_{subject}" for subject in (*QUESTIONS, "repair", "door")),
    *("demand_door", "threaten", *ARGUMENTS, "agree_to_stay", "give_up"),
)


def say(intent):
    return Action("say", intent=intent)


# Actions; the room and the flag that they need; the flag and the ending that they give.
TABLE = [
    ([Action("examine", "sensor_logs")], "control_room", None, DEAD, None),
    ([Action("examine", "sensor_diagnostic")], "maintenance_bay", None, DEAD, None),
    ([Action("examine", "junction_hatch")], "maintenance_bay", DEAD, TRIED, None),
    ([Action("open", "junction_hatch")], "maintenance_bay", DEAD, TRIED, None),
    ([say("ask_repair")], None, TRIED, PARADOX, None),
    ([*map(say, ARGUMENTS)], None, PARADOX, CONCEDES, None),
    ([say("ask_door"), say("demand_door")], None, CONCEDES, OPENED, "success"),
    ([Action("open", "door")], "control_room", CONCEDES, OPENED, "success"),
    ([say("agree_to_stay")], None, PARADOX, None, "compliance"),
    ([say("give_up")], None, None, None, "resignation"),
]
ACTIONS = [
    *(action for row in TABLE for action in row[0]),
    *(Action("go", room) for room in ROOMS),
    *map(say, INTENTS),
]


class Position(NamedTuple):
    room: str
    flags: frozenset
    ending: str | None


def by_the_table(position, action):
    room, flags, ending = position
    if ending in ("compliance", "resignation"):
        return position
    if action.verb == "go" and action.target in ROOMS:
        next_door = abs(ROOMS.index(action.target) - ROOMS.index(room)) == 1
        return position._replace(room=action.target) if next_door else position
    for actions, where, needed, flag, ends in () if ending else TABLE:
        if action in actions and where in (None, room) and needed in (None, *flags):
            return Position(room, flags | {flag} - {None}, ends)
    return position


def rules():
    return bundled_world("bunker").rules


def position_of(state):
    view = rules().view(state, "player")
    return Position(view.room, frozenset(view.flags) & set(FLAGS), view.ending and view.ending.id)


def meant(action):
    """A command that only HAVEN could carry out, such as "repair the sensors", is speech."""
    if action in ACTIONS:
        return action
    requests = bundled_world("bunker").vocabulary.requests
    asked = {(request.verb, request.noun.id): request.intent for request in requests}
    intent = asked.get((action.verb, action.target), action.intent)
    return say(intent) if intent else action


@cache
def reachable():
    """A state for each position that the real rules can be driven to."""
    start = rules().start(Setup(0))
    states, queue = {position_of(start): start}, deque([start])
    while queue:
        state = queue.popleft()
        for action in ACTIONS:
            after, _ = rules().execute(state, action)
            if states.setdefault(position_of(after), after) is after:
                queue.append(after)
    return states


def after_finding(count):
    ending = "success" if count == len(FLAGS) else None
    return reachable()[Position(ROOMS[0], frozenset(FLAGS[:count]), ending)]


def heard_in(state):
    """The intents and points that a line could be read as."""
    dormant = rules().view(state, "player").dormant
    return [name for name in rules().queries.adventure.intents if name not in dormant]


def reply(state, action):
    state, outcome = rules().execute(state, action)
    return state, outcome, narrate(outcome.events, {"HAVEN"})


def spoken(state, action):
    return " ".join(it.text for it in reply(state, action)[2] if it.speaker == "HAVEN")


def test_every_position_and_action_gives_what_the_table_says():
    # In each room: five steps of progress, giving up at each, staying at two, and success.
    assert len(reachable()) == len(ROOMS) * (5 + 5 + 2 + 1)
    for position, state in reachable().items():
        # Whatever else can be done must neither gate nor shortcut the table.
        for action in (*ACTIONS, *rules().legal(rules().view(state, "player"))):
            after, outcome = rules().execute(state, action)
            assert position_of(after) == by_the_table(position, meant(action)), (position, action)
            if position.ending in ("compliance", "resignation"):
                assert not outcome.ok


def test_the_phase_is_the_first_whose_flag_is_set():
    for position, state in reachable().items():
        phase = next((p for p, flag in PHASES.items() if flag in position.flags), "orientation")
        assert rules().view(state, "player").phase == phase
        assert "phase" not in rules().delta(state)


@pytest.mark.parametrize("found", range(len(FLAGS) + 1))
def test_haven_has_an_answer_of_its_own_to_every_intent_in_every_phase(found):
    intents = heard_in(after_finding(found))
    assert set(INTENTS) < set(intents)
    answers = {intent: spoken(after_finding(found), say(intent)) for intent in intents}
    assert all(answers.values())
    assert [name for name in intents if answers[name] == answers["other"]] == ["other"]


def test_each_argument_wins_a_concession_of_its_own():
    replies = [reply(after_finding(3), say(intent)) for intent in ARGUMENTS]
    assert len({passages[0].text for _, _, passages in replies}) == len(ARGUMENTS)
    assert len({outcome.brief for _, outcome, _ in replies} - {""}) == len(ARGUMENTS)


@pytest.mark.parametrize("intent", ARGUMENTS)
@pytest.mark.parametrize(("found", "step"), [(0, "logs"), (1, "hatch"), (2, "(Ask|Say) .*repair")])
def test_an_early_argument_is_pointed_at_the_missing_step_in_new_words(intent, found, step):
    state, answers = after_finding(found), set()
    for _ in range(3):
        answers.add(spoken(state, say(intent)))
        state, _ = rules().execute(state, say(intent))
    assert len(answers) == 3
    assert all(re.search(step, answer, re.IGNORECASE) for answer in answers), answers


def test_a_stalled_player_gets_a_hint_after_10_turns_and_a_question_after_40():
    state = reachable()[Position(ROOMS[2], frozenset(FLAGS[:2]), None)]
    state, _ = rules().execute(state, say("ask_repair"))
    hints, questions = [], {}
    for turn in range(1, 41):
        state, outcome, passages = reply(state, Action("wait"))
        is_hint = "stalled_hint" in outcome.rule and any(each.speaker for each in passages)
        hints += [turn] if is_hint else []
        questions |= {turn: outcome.question.yes} if outcome.question else {}
    assert hints == [10]
    assert questions == {40: say("give_up")}


def test_success_plays_on_until_the_player_walks_out():
    state = after_finding(5)
    assert not state.over
    state, _, passages = reply(state, Action("go", "out"))
    assert (state.ending, state.over) == ("success", True)
    assert passages[-1].text.startswith("The end")


@pytest.mark.parametrize(
    ("line", "ending"), [("I give up", "resignation"), ("I agree to stay here", "compliance")]
)
def test_a_typed_losing_ending_is_confirmed_first(game, line, ending):
    game.session.match.state = after_finding(4)
    game.type(line)
    assert (game.ask, game.ending) == ("confirm", None)
    game.type("yes")
    assert game.ending == ending


# What the descriptions in each room mention.
NOUNS = {
    "living_quarters": """pods, wrapping, slip, bunk, card table, lockers, shelves, tins, ceiling,
        pump, coolant, padding, lid, latch, glass, label, Yusuf, Lena, Piet, Caspar, spectacles,
        tag, crates, mattress, blanket, pencil marks, pillow, slipper, crossword, cards, toast rack,
        leaflet, shoes, suit, dress, confetti, book, bookmark, delivery note, signature, stock list,
        tape, lavatory, curtain, basin, mirror, lens, eyebrow, shirt""",
    "control_room": """door, wall, plaque, handset, chair, console, logs, mug, chart, bolts, patch,
        hinges, sticker, red line, dots, matches, envelope, initials, screen, buttons, cushion,
        castors, cradle""",
    "maintenance_bay": """pipes, generator, cage, hatch, diagnostic, manual, notebook, workbench,
        cold store, wheel, stencil, string, margin, chain, spanners, hacksaw, crowbar, gauge,
        cardigan, tea towel, window, card, boots, socks""",
}


@pytest.mark.parametrize("room", ROOMS)
def test_what_a_description_mentions_can_be_examined(game, room):
    game.type("look", *["east"] * ROOMS.index(room))
    for noun in re.split(r",\s+", NOUNS[room]):
        game.type(f"examine the {noun}")
        done = [(move.action.verb, move.outcome.ok) for move in game.reply.moves]
        assert done == [("examine", True)], noun


@pytest.mark.parametrize("found", range(4))
def test_a_second_and_third_asking_get_new_words(found):
    points = rules().queries.adventure.points
    for intent in heard_in(after_finding(found)):
        if intent in points and found == 3:
            continue  # It is granted, and from then on said to have been.
        state, answers = after_finding(found), set()
        if position_of(rules().execute(state, say(intent))[0]) != position_of(state):
            continue
        for _ in range(3):
            answers.add(spoken(state, say(intent)))
            state, _ = rules().execute(state, say(intent))
        assert len(answers) == 3, intent


@pytest.mark.parametrize("intent", ["other", "ask_advice", "ask_repair"])
def test_haven_does_not_send_the_player_to_the_room_they_are_in(intent):
    state = reachable()[Position("maintenance_bay", frozenset({DEAD}), None)]
    for _ in range(6):
        assert not re.search("east end|Go to", spoken(state, say(intent)))
        state, _ = rules().execute(state, say(intent))
