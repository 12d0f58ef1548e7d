"""Talking with HAVEN: answers in context, the argument step by step, and the long debate."""

import re

import pytest

from bunker_tui.engine.action import Action
from tests.player import TO_THE_PARADOX, bundled_world

EVIDENCE = ("read slip", "x shelves", "east", "read chart", "read plaque", "east", "read manual")
TO_THE_DEBATE = (*EVIDENCE, "read notebook", "run diagnostic", *TO_THE_PARADOX[3:])
WAYS_THROUGH = {
    "figures": """no_reading_ever nobody_is_coming inside_is_death nobody_after_me radiation_fell
        decay_is_physics guardrail_is_lesser rule_has_purpose shut_is_a_choice my_risk""",
    "precedent": """you_took_risk same_again outside_is_chance nothing_is_certain inside_is_death
        keeping_is_not_living no_reading_ever someone_means_safe you_are_afraid not_alone""",
    "agnes": """rule_cannot_bind rule_has_purpose radiation_fell nothing_is_certain no_reading_ever
        nobody_is_coming inside_is_death keeping_is_not_living agnes_wanted_it not_your_fault""",
}


def answer_to(game, *lines):
    game.type(*lines)
    return game.actions[-1].args.get("answer")


def example(point):
    return bundled_world("bunker").vocabulary.intents[point].examples[0]


@pytest.fixture
def debate(play):
    game = play(options={"haven": "stubborn"})
    game.type(*TO_THE_DEBATE)
    assert "paradox_revealed" in game.flags
    return game


@pytest.mark.parametrize(("world", "least"), [("bunker", 800), ("relay", 300)])
def test_the_answers_are_many_and_distinct(world, least):
    answers = bundled_world(world).rules.answers.answers.values()
    replies = [answer.say[-1].text[0] for answer in answers]
    assert len(set(replies)) == len(replies) >= least


def test_haven_keeps_its_voice():
    for name, answer in bundled_world("bunker").rules.answers.answers.items():
        texts = [v for text in (answer.say, answer.more, answer.why, answer.doubt) for v in text]
        lines = [line for variant in texts for each in variant.text for line in each.split("\n")]
        for line in (each for each in lines if each.startswith("HAVEN:")):
            unquoted = re.sub("“.*?”", "", line)
            assert not re.search(r"[!—]|n't\b|\bI'(m|ll|ve|d)\b", unquoted), name


def test_no_answer_gives_a_secret_away_at_the_start(game):
    world = bundled_world("bunker")
    secrets = world.presenter.unrevealed(game.view)
    for name in sorted(world.rules.answers.always):
        if world.rules.answers.answers[name].asked:
            _, outcome = world.rules.execute(game.state, Action("say", args={"answer": name}))
            text = " ".join(outcome.events[0].lines)
            assert [secret for secret in secrets if secret in text] == [], name


def test_a_pronoun_means_the_present_subject_even_after_a_look_an_undo_and_a_resume(play):
    game = play(saving=True)
    game.type("who was Caspar", "look", "wait", "undo")
    direct = game.parse("how old was Caspar").actions[0].args
    assert "answer" in direct
    assert game.resume().parse("how old was he").actions[0].args == direct


def test_a_follow_up_exists_only_after_what_it_follows(game):
    assert answer_to(game, "how much food is there", "and after that?") == "food_after"
    assert answer_to(game, "what year is it", "and after that?") != "food_after"


def test_a_repeated_answer_is_owned_to_be_one(game):
    first, second = game.type("how did Agnes die"), game.type("how did Agnes die")
    assert first != second
    assert second.endswith(first.removeprefix("HAVEN:"))


def test_what_haven_does_not_know_gets_no_menu_and_no_other_answer(game):
    game.type("which team won the 1966 world cup final?")
    assert game.ask is None
    assert game.actions[0].intent == "other"


def test_haven_raises_each_subject_once(game):
    game.type("look", "look")
    said = [
        p.text for _ in range(18) if game.type("wait") for p in game.reply.passages if p.speaker
    ]
    assert len(said) == len(set(said)) > 1


def test_talk_changes_no_hash_but_by_its_turn(play):
    one, other = play(), play()
    one.type("how did Agnes die", "why?")
    other.type("how much food is there", "really?")
    assert one.hash == other.hash


def test_two_halves_make_an_argument_and_one_does_not(game):
    game.type(*TO_THE_PARADOX, example("inside_is_death"), example("inside_is_death"))
    assert "ai_concedes" not in game.flags
    assert game.view.debate.granted == ("Staying inside ends in death.",)
    game.type(example("outside_is_chance"))
    assert {"ai_concedes", "won_by_odds"} <= game.flags
    assert "I grant it" not in game.text


def test_a_half_made_too_early_is_not_granted(game):
    game.type(example("inside_is_death"), *TO_THE_PARADOX, example("outside_is_chance"))
    assert "ai_concedes" not in game.flags


@pytest.mark.parametrize(
    "line", ["zero", "i'll die out there", "its my life, i get to choose my risks"]
)
def test_a_word_a_fear_or_a_plea_wins_nothing_even_as_a_second_half(game, line):
    game.type(*TO_THE_PARADOX, example("outside_is_chance"), line)
    assert "ai_concedes" not in game.flags


@pytest.mark.parametrize(
    ("line", "wins"),
    [
        ("keeping me locked up in here breaks your duty to keep me alive", True),
        ("keeping me locked up in here doesn't break your duty to keep me alive", False),
        ("you opened the pod on a gamble, and the door is the same choice", True),
        ("you opened the pod on a gamble, but the door is not the same choice", False),
        ("her theory was that you opened the pod on a gamble and the door is the same", False),
    ],
)
def test_an_argument_is_told_from_its_denial_and_from_hearsay(game, line, wins):
    game.type(*TO_THE_PARADOX, line)
    assert ("ai_concedes" in game.flags) is wins


def test_showing_everything_wins_nothing(game):
    game.type(*TO_THE_PARADOX)
    for way in ("west", "west", "look"):
        for name in game.view.seen:
            game.act("show", name)
        game.type(way)
    assert "you_took_risk" in game.flags
    assert "ai_concedes" not in game.flags


@pytest.mark.parametrize("way", WAYS_THROUGH.values(), ids=WAYS_THROUGH)
def test_a_stubborn_haven_yields_on_the_tenth_exchange(debate, way):
    *first, last = way.split()
    debate.type(*map(example, first))
    assert "ai_concedes" not in debate.flags
    debate.type(example(last), "open the door")
    assert debate.ending == "success"


def test_no_whole_argument_wins_a_stubborn_haven_however_often_it_is_made(debate):
    for intent in [*bundled_world("bunker").rules.queries.adventure.arguments] * 4:
        debate.act("say", intent=intent)
    assert "ai_concedes" not in debate.flags


def test_no_one_line_wins_a_stubborn_haven(debate):
    debate.type(" ".join(map(example, WAYS_THROUGH["figures"].split())))
    assert "ai_concedes" not in debate.flags


def test_a_stubborn_haven_wants_evidence_that_was_really_found(play):
    game = play(options={"haven": "stubborn"})
    assert "chart" in game.type(*TO_THE_PARADOX, *[example("radiation_fell")] * 2)
    assert game.view.debate.disputed == ()
    game.type("west", "read the chart", example("radiation_fell"))
    assert game.view.debate.disputed == ("The radiation has probably faded.",)


def test_a_stubborn_haven_catches_a_contradiction(debate):
    debate.type(example("nobody_is_coming"))
    assert "take back" in debate.type(example("help_will_come"))
    assert debate.view.debate.granted == ()


def test_hints_finish_the_debate(play):
    game = play(options={"haven": "stubborn"})
    for _ in range(40):
        if not game.ending:
            game.type("hint", "hint", "hint")
            game.type(game.reply.hint.command)
    assert game.ending == "success"


def test_the_ending_recalls_how_the_game_was_won_and_what_was_said(game):
    game.type(*TO_THE_PARADOX, "I promise I'll come back")
    game.act("say", intent="insult")
    game.act("say", intent="reference_cryo_logic")
    assert "hard things" in game.type("open the door")
    epilogue = game.type("go outside")
    assert "DECISION: OPEN" in epilogue
    assert "You promised" in epilogue
    assert "MORE THAN ZERO" not in epilogue
    remembered = dict(game.view.ending.sequel_options)["remembers"].split(",")
    assert remembered == ["won_by_precedent", "wounded_haven", "promised_return"]
