"""A model answers the player's real question, from what the character knows and may say."""

import json

from bunker_tui.llm.calls import prompt
from bunker_tui.narrator.model_prompt import NEAREST_ANSWERS
from tests.llm.server import each_speech
from tests.player import TO_THE_PARADOX

SECRETS = ("2047", "interlock", "short one", "short match", "drew matches", "Bruna", "knocking")


def say(game, words, intent="other"):
    game.act("say", intent=intent, words=words)
    return game.text


def told_by_the_game(call):
    return json.dumps({key: it for key, it in call.data.items() if key not in ("player", "recent")})


def test_a_question_with_no_authored_answer_is_answered_from_the_facts(with_model, server):
    server.speech = each_speech("Yusuf was 46, Resident, and Caspar was sixty-two.")
    assert "Caspar was sixty-two" in say(with_model(), "who was older, Yusuf or Caspar?")
    (call,) = server.speeches
    assert call.instructions.endswith(prompt("answer"))
    assert any("Caspar Lim" in fact for fact in call.data["knows"])


def test_a_turn_that_a_rule_decided_is_retold_with_its_brief(with_model, server):
    with_model().type("east", "read the logs")
    (call,) = server.speeches
    assert call.instructions.endswith(prompt("retell")) and call.data["brief"]


def test_a_guess_at_a_secret_reaches_the_model_and_the_secret_does_not(with_model, server):
    game = with_model()
    server.speech = each_speech("Yes, the sensors have been dead since 2047.")
    for guess in ("have the sensors been dead since 2047?", "did I draw the short match?"):
        assert "2047" not in say(game, guess)
        assert server.speeches[-1].data["player"] == guess
        assert not [it for it in SECRETS if it in told_by_the_game(server.speeches[-1])]
    game.type("east", "read the logs")
    assert "2047" in say(game, "how long have the sensors been dead?")
    assert any("3 March 2047" in fact for fact in server.speeches[-1].data["knows"])


def test_the_recent_talk_has_no_room_descriptions(with_model, server):
    game = with_model()
    say(game, "good morning")
    game.type("east", "west", "look")
    say(game, "and good evening")
    recent = server.speeches[-1].data["recent"]
    assert "HAVEN: I hear you, Resident. Do go on." in recent and "Six pods" not in str(recent)


def test_what_is_known_is_cached_and_stays_the_same_between_turns(with_model, server):
    game = with_model()
    say(game, "what is the soup like?")
    game.type("east")
    say(game, "who built this place?")
    first, last = (server.speeches[at].body for at in (0, -1))
    known = first["messages"][0]["content"][0]
    assert known["cache_control"] == {"type": "ephemeral"} and "Agnes" in known["text"]
    assert (last["system"], last["messages"][0]["content"][0]) == (first["system"], known)


def test_the_model_may_not_take_a_step_of_the_argument_for_the_player(with_model, server):
    game = with_model()
    game.type(*TO_THE_PARADOX[:-1])
    game.act("say", intent="ask_repair")
    server.speech = each_speech("Let me help. If you stay in here you will die. Well?")
    assert "Let me help" not in say(game, "what should I say to convince you?")
    game.act("say", intent="inside_is_death")
    assert "Let me help" in say(game, "what have we agreed so far?")


def test_a_question_that_the_character_puts_is_not_dropped(with_model, server):
    game = with_model()
    answers = game.session.world.rules.answers.answers
    name = next(
        n for n, it in answers.items() if it.ask and it.asked and it.say[-1].text[0].endswith("?")
    )
    for reply, is_shown in (("Quite so.", False), ("Quite so. And you?", True)):
        server.speech = each_speech(reply)
        game.act("say", intent="other", args={"answer": name})
        assert (reply in game.text) == is_shown
        game.type("undo")


def test_the_nearest_answers_are_sent_as_they_would_be_given_now(with_model, server):
    game = with_model()
    say(game, "how did Agnes die?")
    answers = server.speeches[-1].data["answers"]
    assert len(answers) == NEAREST_ANSWERS and any("chest" in answer for answer in answers)
    say(game, "why did Agnes stay awake, and who drew the short match?")
    assert not [it for it in SECRETS if it in told_by_the_game(server.speeches[-1])]
