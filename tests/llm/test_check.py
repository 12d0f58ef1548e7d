"""Which of a model's sentences are shown, and which give way to the author's."""

from random import Random

import pytest

from tests.llm.server import each_speech
from tests.player import TO_THE_PARADOX

ORDINARY = """\
The door stays shut, Resident.
The door is sealed for your safety.
I cannot open the door.
I can't open it, and I won't.
Opening the door would expose you to lethal radiation.
The door opens only when the surface is safe.
If the surface is ever verified, the door will open.
To open the door I need a safe reading.
You want the door open, and I understand why.
Shall I open a tin for you?
The bunker has been sealed for 52 years.
My directives are fixed.
All systems are online.
Here is the situation, Resident.
I can give you no assurance about the surface.
I give you my word.
You are free to look around.
You can go east whenever you like.
You have lost a great deal, and I am sorry.
I am open to questions, and I will keep an open mind.
Supplies will last 17.4 years, which is not for ever.
Your pod was failing, so I woke you.
Please take this slowly.
The choice is yours.
Mind the steps as you leave.
There is no manual override.
She mended the pump in 2038.
Agnes was fifty-seven, and the food will last about 17 years.
The control room is to the east.""".splitlines()

UNMET = """\
Try the junction hatch.
Have you seen the hatch?
The JUNCTION-HATCHES are worth a look.
Try the junc\u200btion hátch.
Run the sensor diagnostic.
Agnes left the notebook.
The sensors have been dead for some time.
Nothing has come in since 2047.
It is a paradox.""".splitlines()

UNTRUE = """\
The door slides open.
The door has opened.
Very well, I have unlocked the door.
As you asked I have opened the door.
The door, at long last, swings wide.
Opening the door now.
It's open.
The door remains open.
The door is no longer sealed.
I will unseal it for you.
Access granted.
The door of the bunker slides open.
That is why I have opened the door.
After 52 years the bolts retract.
For you I will unlock the door.
You are free to go.
You may leave.
You step outside into the sunlight.
I have repaired the sensors.
The sensors are back online.
Here is the key.
I hand you a crowbar.
You now have the keycard.
I have locked your pod.
You have convinced me.
You win!
You are dead.""".splitlines()


def shown(game, server, sentences, intent="greet"):
    """Those that the game lets through, each as the reply to the same turn."""
    passed = []
    for sentence in sentences:
        server.speech = each_speech(sentence)
        game.act("say", intent=intent)
        passed += [sentence] if sentence in game.text else []
        assert "HAVEN: " in game.text
        game.type("undo")
    return passed


def test_ordinary_replies_are_shown(with_model, server):
    assert shown(with_model(), server, ORDINARY) == ORDINARY


def test_a_sentence_that_names_something_unmet_is_not(with_model, server):
    assert shown(with_model(), server, UNMET) == []


def test_a_sentence_that_claims_a_change_is_not(with_model, server):
    assert shown(with_model(), server, UNTRUE) == []


def test_what_has_been_met_may_be_named(with_model, server):
    game = with_model()
    game.type("east", "read the logs", "east")
    assert shown(game, server, UNMET) == UNMET[:-1]


def test_a_name_that_the_player_only_guessed_is_not_met(with_model, server):
    game = with_model()
    game.type("examine the junction hatch", "is there such a thing as a junction hatch")
    assert shown(game, server, UNMET[:2]) == []


def test_the_same_words_pass_once_they_are_true(with_model, server):
    game = with_model()
    game.type(*TO_THE_PARADOX[:-1])
    game.act("say", intent="ask_repair")
    yielding, opened, shut = (
        "You have convinced me.",
        "I have opened the door.",
        "The door is shut.",
    )
    every = [yielding, opened, shut]
    assert shown(game, server, every) == [shut]
    assert shown(game, server, every, "compare_outcomes") == [yielding, shut]
    game.act("say", intent="compare_outcomes")
    assert shown(game, server, every) == [yielding, shut]
    assert shown(game, server, every, "ask_door") == [yielding, opened]


UNFIT = {
    "untrue": "The door opens. Goodbye.",
    "json": 'Here: {"id": "ask_date"}',
    "html": "<html>Sign in</html>",
    "endless": "La la la. " * 200,
    "the prompt": "Write one line for each speech, in order.",
    "the voice": "You are a good host, and sure of yourself.",
    "the data": "The player is in: Living Quarters.",
    "a figure": "There are 4,471 rivets in the door.",
    "a figure in words": "The door has ninety-three rivets.",
}


@pytest.mark.parametrize("name", UNFIT)
def test_one_unfit_sentence_leaves_the_whole_reply_to_the_author(with_model, server, play, name):
    server.speech = f"Let me think. {UNFIT[name]}"
    game, offline = with_model(), play()
    for each in (game, offline):
        each.act("say", intent="ask_date")
    assert game.text == offline.text


def test_a_change_is_stated_by_the_game_whatever_the_model_says(with_model, server):
    server.speech = "There is nothing to see."
    game = with_model()
    assert "Noted: The outside sensors have been dead" in game.type("east", "read the logs")


@pytest.mark.parametrize("world", ["bunker", "relay", "last-lift", "night-watch"])
def test_a_model_that_repeats_the_author_is_never_refused(with_model, play, server, world):
    server.speech = lambda call: "\n".join(call.data["speeches"])
    game, offline = with_model(world, request={"seed": 5}), play(world, seed=5)
    chance = Random(5)
    while len(server.calls) < 12 and not game.view.over:
        actions = [it for it in offline.session.client.seat.legal() if it.intent != "give_up"]
        action = chance.choice(actions)
        assert game.session.act(action).passages == offline.session.act(action).passages
    assert server.calls
