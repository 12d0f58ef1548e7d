"""The Relay, played in ordinary words."""

from itertools import combinations

import pytest

from tests.player import bundled_world

TO_THE_GATE = (
    "go down",
    "take the envelope",
    "read the ticket",
    "pick up the iron bar",
    "go up",
    "east",
    "west",
    "west",
    "take an apple",
    "east",
    "north",
    "look behind the sycamore",
    "open the boot",
    "take the jack and the hat",
    "north",
)
TO_THE_FERRY = (*TO_THE_GATE, "put the jack under the gate", "wind the jack", "north")
TO_THE_VILLAGE = (*TO_THE_FERRY, "give Biro the ticket", "get in the swan")
WATER = ("feed the apple to the goat", "drape the curtain over the hat", "north", "turn the wheel")
BELT = (
    "go to the village",
    "east",
    "HAVEN, do you know any music at all?",
    "take the shears",
    "go to the car park",
    "cut the seat belt",
    "go to the village",
    "north",
    "east",
    "fit the belt on the pulleys",
)
TO_THE_RIDGE = (*TO_THE_VILLAGE, *WATER, *BELT, "west", "get in the bath")
CONFESSION = "HAVEN, the hail was people knocking, and you knew it"
TO_THE_KITCHEN = (*TO_THE_RIDGE, CONFESSION, "HAVEN, say sorry to her", "east")
ARGUMENTS = (
    "they keep calling and you don't answer, just like the door",
    "there are little kids down there who never harmed you",
    "one of them is a dentist, and the village needs him",
    "you were only a child when you took it, and no one will blame you",
)
THE_READING = ("west", "climb the mast", "plug in the Cricket", "down", "east", "north")
THE_RECORD = ("throw the switch", "south", "show the scarf to HAVEN", "north")
TO_SUCCESS = (*TO_THE_KITCHEN, *ARGUMENTS[:3], *THE_READING, *THE_RECORD, "pull the switch")


@pytest.fixture
def relay(play):
    return play("relay")


@pytest.fixture
def adventure():
    return bundled_world("relay").rules.queries.adventure


def test_the_shelters_get_their_answer(relay):
    assert "The answer is yes." in relay.type(*TO_SUCCESS)
    assert relay.ending == "success"


def test_agreeing_with_bruna_ends_the_game_once_confirmed(relay):
    relay.type(*TO_THE_KITCHEN, "you're right, we should let them sleep")
    assert relay.ending is None
    relay.type("yes")
    assert relay.ending == "quiet"


def test_going_back_in_ends_the_game_once_confirmed(relay):
    relay.type("south", "press the button")
    assert relay.ending is None
    relay.type("yes")
    assert relay.ending == "indoors"


def test_a_won_game_has_used_every_field_of_the_state(relay):
    relay.type("look at the sky", *TO_SUCCESS)
    game = relay.session.match
    assert set(game.world.rules.delta(game.state)) >= {
        *("turn", "room", "discovered", "flags", "inventory", "unlocked", "ending", "moved"),
        *("thing_states", "room_states", "character_places", "trust", "counters", "said"),
    }


@pytest.mark.parametrize("three", list(combinations(ARGUMENTS, 3)))
def test_any_three_arguments_win_bruna_over(relay, three):
    relay.type(*TO_THE_KITCHEN, *three[:2])
    assert "relented" not in relay.flags
    relay.type(three[2])
    assert "relented" in relay.flags


def test_one_argument_three_times_does_not(relay):
    relay.type(*TO_THE_KITCHEN, *[ARGUMENTS[0]] * 3, "take the Cricket", "north")
    assert "relented" not in relay.flags
    assert relay.view.room == "kitchen"


STEPS = (
    ("you know how it feels to be ignored", "they keep calling you and you never reply"),
    ("they aren't to blame for what happened", "lots of them are little kids"),
    ("one of the sleepers is a dentist", "you have loads of barley"),
    ("nobody blames you", "you couldn't have known about the others"),
)


@pytest.mark.parametrize("three", list(combinations(STEPS, 3)))
def test_she_is_won_step_by_step_on_the_turn_of_the_last_step(relay, three):
    *earlier, last = [line for steps in three for line in steps]
    relay.type(*TO_THE_KITCHEN, "look under the cosy", *earlier)
    assert "relented" not in relay.flags
    assert "secondment" in relay.type(last)
    assert {"radio_key", "cricket"} <= set(relay.view.inventory)


def test_whole_arguments_win_her_as_direct_actions(relay):
    relay.type(*TO_THE_KITCHEN)
    for intent in ("argue_forgive", "argue_need", "argue_mirror"):
        assert relay.act("say", "bruna", intent=intent)
    assert "relented" in relay.flags


def test_blame_denials_words_questions_and_fears_do_not_move_her(relay):
    relay.type(*TO_THE_KITCHEN)
    for line in (
        "it was all your fault",
        "we dont need a dentist",
        "I can never forgive what you did",
        "those people deserve everything they got",
        "children",
        "dentist",
        "are there kids in there?",
        "was it your fault?",
        "I'm worried that they will blame you",
        "you are nothing like HAVEN",
    ):
        relay.type(line)
        assert not {flag for flag in relay.flags if flag.startswith("said_")}, line
    assert relay.ending is None


def test_blame_has_to_be_taken_back_before_she_can_be_forgiven(relay):
    relay.type(*TO_THE_KITCHEN, "it was all your fault")
    assert "take it back" in relay.type(ARGUMENTS[3])
    assert "said_forgive" not in relay.flags
    relay.type(ARGUMENTS[3])
    assert "said_forgive" in relay.flags


def test_she_wants_evidence_that_has_really_been_found(relay):
    lottery = "Bruna, their places were drawn by lottery"
    assert "says who" in relay.type(*TO_THE_KITCHEN, lottery)
    relay.type("go to the gate", "read the passenger list", "go to the kitchen")
    assert "raffle" in relay.type(lottery)


def test_each_of_the_three_answers_the_question_that_was_put(relay):
    assert "340" in relay.type("how many people are asleep in them?")
    assert "ten and a half" in relay.type(*TO_THE_FERRY, "how old are you, Biro?")
    relay.type(*TO_THE_KITCHEN[len(TO_THE_FERRY) :])
    assert "Fifty-two" in relay.type("Bruna, what is your age?")


def test_haven_remembers_how_the_bunker_was_left(play):
    relay = play("relay", options={"remembers": "won_by_odds,wounded_haven,promised_return"})
    assert "since what you said" in relay.text
    assert "a chance is better than none" in relay.text
    assert "only a risk" in relay.type("how did I convince you?")
    ending = relay.type(*TO_SUCCESS)
    assert "more than zero" in ending
    assert "go by the cliff" in ending
    assert "mean visits" in ending


def test_all_that_the_bunker_carries_is_declared(adventure):
    carried = bundled_world("bunker").rules.queries.adventure.endings["success"].carries
    assert {name for name, flag in adventure.flags.items() if flag.carried} == set(carried)


def test_an_argument_before_the_apology_points_at_it_and_is_not_used_up(relay):
    assert "say it again indoors" in relay.type(*TO_THE_RIDGE, ARGUMENTS[1])
    relay.type(CONFESSION, "show the handset to Bruna", "east", ARGUMENTS[1])
    assert "said_innocent" in relay.flags


def test_haven_confesses_only_to_someone_who_knows_the_dates(relay):
    relay.type(CONFESSION)
    assert "confessed" not in relay.flags
    relay.type("east", "west", "west", "read the slate", CONFESSION)
    assert "confessed" in relay.flags


def test_the_belt_may_come_before_the_water(relay):
    relay.type(*TO_THE_VILLAGE, *BELT)
    assert "power_on" not in relay.flags
    relay.type("go to the village", *WATER)
    assert "power_on" in relay.flags


@pytest.mark.parametrize(
    "lines",
    [
        ("use the bar on the jack",),
        ("use jack", "use bar"),
        ("lift the gate with the jack", "turn the jack with the wheel brace"),
        ("wedge the jack beneath the gate", "open the gate"),
    ],
)
def test_the_gate_can_be_raised_in_other_words(relay, lines):
    relay.type(*TO_THE_GATE, *lines)
    assert "gate_raised" in relay.flags


def test_the_bees_are_safe_only_while_the_veil_is_worn(relay):
    relay.type(*TO_THE_VILLAGE, *WATER[:3], "take off the veil", "turn the wheel")
    assert "sluice_open" not in relay.flags
    relay.type("wear the veil", "turn the wheel")
    assert "sluice_open" in relay.flags


def test_what_is_needed_later_cannot_be_eaten_or_lost(relay):
    careless = ("eat the apple", "eat the apple", "throw the handset in the river", "drop all")
    relay.type(*TO_THE_FERRY, *careless, "take all", *TO_SUCCESS[len(TO_THE_FERRY) :])
    assert relay.ending == "success"


@pytest.mark.parametrize(
    ("route", "nouns"),
    [
        ((), "birch, hazard lights, sticker, hill, bracken"),
        (("east",), "nest, trees, chimney, cable"),
        (TO_THE_GATE, "prop, gap, beans, wall, horse"),
        (TO_THE_FERRY, "rope, stump, bridge, cap"),
        (TO_THE_VILLAGE, "village, shutters, trough, water"),
        ((*TO_THE_VILLAGE, "north"), "weir, alder, chains, notice"),
        (TO_THE_KITCHEN, "chair, tea, window, apron, tin opener"),
    ],
)
def test_what_is_described_can_be_examined(relay, route, nouns):
    relay.type("look", *route)
    for noun in nouns.split(", "):
        relay.type(f"examine the {noun}")
        assert [action.verb for action in relay.actions] == ["examine"], noun
        assert relay.reply.moves[0].outcome.ok, noun


def test_havens_advice_keeps_up_on_the_hillside(relay):
    advice = []
    for step in ("south", "take envelope", "read ticket", "north", "north", "x sycamore"):
        advice.append(relay.type(step, "HAVEN, what should we do next?"))
    assert "envelope" in advice[0]
    assert "written down" in advice[1]
    assert "tree" in advice[2]
    assert "boot" in advice[-1]


def test_biro_talks_on_the_walk_back_only_if_she_is_there(relay):
    assert "kidnapped" not in relay.type(*TO_THE_GATE, "south")
    relay.type("north", *TO_THE_VILLAGE[len(TO_THE_GATE) :], "south", "south")
    assert "kidnapped" in relay.type("south")


def test_bruna_remembers_being_forgiven(relay):
    relay.type(*TO_THE_KITCHEN, ARGUMENTS[3], ARGUMENTS[0])
    assert "built the hoist" in relay.type("ask Bruna about Teo")


def test_sweets_refused_by_the_goat_are_not_said_to_be_gone(relay):
    reply = relay.type(
        *TO_THE_GATE[:-1], "take the sweets", *TO_THE_VILLAGE[len(TO_THE_GATE) - 1 :], WATER[0]
    )
    assert "curtain" in reply
    assert "marriage" in relay.type("give the sweets to the goat")


def test_it_is_as_big_as_promised(adventure):
    assert len(adventure.rooms) >= 12
    assert sum(thing.portable for thing in adventure.things.values()) >= 10
    assert sum(len(character.answers) for character in adventure.characters.values()) >= 360
    assert set(adventure.characters) == {"haven", "biro", "bruna"}
    assert [name for name, ending in adventure.endings.items() if ending.wins] == ["success"]
    assert sum(bool(ending.confirm) for ending in adventure.endings.values()) == 2


def test_every_intent_has_enough_examples(adventure):
    for name, intent in adventure.intents.items():
        least = 80 if name == "other" else 60 if intent.group == "argument" else 25
        assert len(set(intent.examples)) >= least, name


def test_everyone_has_an_answer_to_everything(adventure):
    for name, character in adventure.characters.items():
        assert set(character.replies) == set(adventure.intents), name


def test_art_and_labels_fit_their_panes(adventure):
    for name, room in adventure.rooms.items():
        assert 0 < len(room.label) <= 8, name
        assert room.art, name
        for variant in room.art:
            rows = variant.text[0].splitlines()
            assert len(rows) <= 5, name
            assert max(map(len, rows)) <= 30, name


def test_the_map_agrees_with_the_compass(adventure):
    steps = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
    steps |= {"up": steps["north"], "down": steps["south"]}
    for name, room in adventure.rooms.items():
        for way, exit in room.exits.items():
            across, down = steps[way]
            assert adventure.rooms[exit.to].map == (room.map[0] + across, room.map[1] + down), name
