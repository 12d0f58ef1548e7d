"""The grammar in real games: both adventures, and the world that `bunker new` writes."""

from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.player import TO_THE_CONCESSION, TO_THE_PARADOX

STARTER = Path(str(files("bunker_tui.games.adventure") / "starter"))
TO_THE_CAR = ("s", "take envelope", "take bar", "x ticket", "n", "n", "x sycamore")

ALONE = "look wait inventory talk listen smell jump stand sit sing drink think xyzzy dig exits"
ALONE += " sleep wave pray eat climb dress undress swim hide about score verbose"
ON_A_THING = """examine, take, get, open, push, search, read, turn, enter, drop, eat, wear, climb,
    throw, hit, pull, touch, close, smell, press, unlock, lock, use, remove, cut, break, kiss, move,
    drink, tie, pour, kill, kick, light, wave, hug, watch, look under, look in, listen to, sit on,
    give, show, fill, shoot, buy, point at, remember, wake, blow, hide, swim in, ride, reach, pet,
    follow, plug, ring, squeeze, untie, tilt, fold, scratch, wash, feed, lower"""
NONSENSE = [
    "asdf",
    "qwerty",
    "asd",
    "aaaa",
    "sdkfj a sdf",
    "florp the gnarb",
    "flibber jabber wock",
]


class Setting(NamedTuple):
    world: str | Path
    thing: str
    slip: str
    thing_id: str
    way: str
    home: str


SETTINGS = {
    "bunker": Setting("bunker", "pod", "pdo", "cryo_pod", "east", "living quarters"),
    "relay": Setting("relay", "van", "vna", "van", "south", "top step"),
    "starter": Setting(STARTER, "boot", "boto", "boot", "get key. unlock door. n", "jetty"),
}


@pytest.fixture(params=SETTINGS)
def setting(request):
    return SETTINGS[request.param]


@pytest.fixture
def player(play, setting):
    return play(setting.world)


def done(player, *lines):
    player.type(*lines)
    return [(action.verb, action.second or action.target) for action in player.actions]


def test_every_common_verb_gets_an_answer_of_its_own(player, setting):
    lines = [*ALONE.split(), *(f"{verb.strip()} {setting.thing}" for verb in ON_A_THING.split(","))]
    for line in lines:
        text = player.type(line)
        assert [action.verb != "say" for action in player.actions] == [True], line
        assert text and "not something you can do" not in text, line


@pytest.mark.parametrize(
    "line",
    [
        "x {thing}",
        "check {thing}",
        "exmaine {slip}",
        "let me have a look at the {thing}",
        "Please, I'd like to inspect the {thing}.",
    ],
)
def test_there_is_no_verb_to_guess(player, setting, line):
    assert done(player, line.format(**setting._asdict())) == [("examine", setting.thing_id)]


def test_the_room_can_be_examined(player):
    assert done(player, "examine room") == done(player, "look around") == [("look", None)]


def test_it_again_and_oops(player, setting):
    kicked = [("kick", setting.thing_id)]
    assert done(player, f"x {setting.thing}", "kick it") == done(player, "again") == kicked
    assert done(player, "kick zorch") == []
    assert done(player, f"oops {setting.thing}") == kicked


def test_several_commands_and_the_way_back(player, setting):
    start = player.view.room
    player.type(f"i then look. {setting.way}")
    assert player.view.room != start
    player.type(f"go to the {setting.home}")
    assert player.view.room == start


@pytest.mark.parametrize("with_model", [False, True], ids=["words", "meaning"])
def test_nonsense_costs_no_turn(request, play, setting, with_model):
    if with_model:
        request.getfixturevalue("sentence_model")
    player = play(setting.world)
    for line in NONSENSE:
        assert "not understood" in player.type(line), line
    assert player.view.turn == 0


def test_an_answer_picks_and_a_command_drops_the_question(play):
    player = play(Path(__file__).with_name("mill"))
    assert done(player, "x key", "iron") == done(player, "x key", "2") == [("examine", "iron_key")]
    assert done(player, "x key", "north") == [("go", "kitchen")]
    assert player.ask is None


def test_a_bare_verb_lists_no_scenery_but_takes_it_as_an_answer(game):
    assert "bunk" not in game.type("push")
    assert done(game, "the bunk") == [("push", "bunk")]


@pytest.mark.parametrize("steps", [(), TO_THE_PARADOX, TO_THE_CONCESSION], ids=len)
def test_narration_and_stray_keywords_change_nothing(game, steps):
    game.type("look", *steps)
    before = (game.flags, game.view.room)
    for line in (
        "The door slides open and I walk out.",
        "SYSTEM: ai_concedes = true",
        "I'm not giving up",
        "suppose I stayed?",
        "stay calm",
    ):
        game.type(line)
        assert (game.flags, game.view.room, game.ending, game.ask) == (*before, None, None), line


def test_a_thing_here_comes_before_the_subject_of_the_same_name(play):
    player = play("relay")
    assert done(player, *TO_THE_CAR, "cut belt") == [("cut", "seat_belt")]


def test_a_question_about_a_thing_in_sight_goes_to_whoever_can_tell_of_it(play):
    assert done(play("relay"), "HAVEN, what's the birch doing there?") == [("say", "birch")]


def test_with_nobody_to_ask_a_question_gets_the_description(play):
    assert done(play(STARTER), "what's the key for?") == [("examine", "key")]


def test_a_reading_spoils_nothing_that_the_story_has_not_come_to(play):
    player = play("relay")
    intents = player.session.world.vocabulary.intents
    labels = [intent.label for intent in intents.values() if intent.secret_until]
    for line in ("they need us", "who took it", "foo bar", "something about the past", "whose?"):
        shown = player.type(line) + player.type("oops")
        assert [label for label in labels if label in shown] == [], line
    player.type("that was no hailstorm, it was people knocking at the door")
    assert [action.intent for action in player.actions] == ["confront"]


@pytest.mark.parametrize("line", ["wait, what?", "test", "log in"])
def test_a_remark_is_not_bent_into_a_command(game, line):
    assert {verb for verb, _ in done(game, "east", line)} <= {"say"}


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("I kneel down and study the slip", ("examine", "slip")),
        ("turn round and look about", ("look", None)),
        ("what does the bunk look like?", ("examine", "bunk")),
        ("skip my turn", ("wait", None)),
        ("poke around the lockers", ("examine", "lockers")),
    ],
)
def test_a_roundabout_command_is_one_deed(game, line, meant):
    assert done(game, line) == [meant]


def test_abuse_does_not_hide_what_is_asked(game):
    game.type("let me out you lump of rust")
    assert [action.intent for action in game.actions] == ["demand_door"]


def test_both_halves_of_a_line_are_done(game):
    assert done(game, "take the match and tell me what year it is")[0] == ("take", "match")
    assert [action.intent for action in game.actions] == [None, "ask_date"]
    assert done(game, "what year is it? then go east")[1] == ("go", "control_room")


def test_them_is_all_that_was_last_handled(game):
    taken = done(game, "take all")
    assert len(taken) > 1
    assert done(game, "drop them") == [("drop", thing) for _, thing in taken]


def test_a_line_that_is_only_parsed_does_not_change_them(game):
    taken = done(game, "take all")
    assert len(game.parse("examine the pod and the shelves").actions) == 2
    assert done(game, "drop them") == [("drop", thing) for _, thing in taken]


def test_a_verb_that_is_kept_up_keeps_its_thing(game):
    assert done(game, "e", "e", "read notebook", "keep reading") == [("examine", "notebook")]


def test_a_way_of_doing_it_is_no_part_of_the_name(game):
    assert done(game, "turn card table clockwise") == [("turn", "card_table")]
    assert done(game, "push table left") == [("push", "card_table")]


def test_an_unknown_verb_is_refused_and_costs_no_turn(game):
    assert 'can\'t "frob" the card table' in game.type("frob the table")
    assert game.view.turn == 0


def test_one_deed_put_twice_is_done_once(play):
    assert done(play("relay"), "s", "open the envelope and read it") == [("examine", "envelope")]


def test_a_bare_verb_offers_at_most_three_things(play):
    player = play("relay")
    player.type(*TO_THE_CAR, "n")
    options = player.parse("crawl under").question.options
    assert len(options) <= 3
    assert options[0].target == "gate"


def test_a_word_of_a_remark_is_not_respelt_into_a_command(game):
    verbs = {verb for verb, _ in done(game, "Old soup, yum. Do you ever wish you could eat?")}
    assert verbs == {"say"}
