import pytest

from tests.language.reader import Player, told


def each(table):
    return [(line, meant) for meant, lines in table.items() for line in lines.split("|")]


IN_THE_YARD = {
    "look": "l|LOOK.|look around|examine room|x yard|have a look round|what do I see|glance about",
    "inventory": "i|inv|what am I carrying?|check my pockets|take inventory",
    "wait": "z|wait here|I wait a moment|do nothing|wait five minutes",
    "sleep": "sleep|go to sleep|take a nap",
    "examine lamp": "x lamp|  X   THE  Oil-Lamp ! |look lamp|l at lantern|x lamps|x oillamp|x oil"
    "|let me have a look at the lamp|could you please check the lamp?|I'd like to see the lamp"
    "|peer at the damn lamp again|what’s in the lamp|show me the lamp|x the lamp on the barrel",
    "examine barrel": "x barrel|go and look at the barrel|go check the barrel",
    "examine barrels": "x barrels|go through the barrels",
    "examine tackle": "x block and tackle|x tackle",
    "take lamp": "get lamp|pick up the lamp|pick the lamp up|I'm taking the lamp|ok, take the lamp",
    "take lamp chest": "take lamp from chest|take the lamp out of the chest",
    "take lamp, take iron_key": "take lamp and iron key|take lamp, iron key",
    "take iron_key, take lamp": "take all but brass key",
    "take brass_key, take iron_key": "take both keys|take all the keys|get everything except lamp",
    "take brass_key, take iron_key, take lamp": "take all|take everything",
    "open chest": "open chest|pull the chest open|try opening the chest|try the chest",
    "unlock chest iron_key": "unlock chest with iron key|use the iron key to unlock the chest",
    "put lamp chest": "put lamp in chest|place the lantern inside the chest",
    "show lamp miller": "show lamp to moss|show Dr. Moss the lamp",
    "push barrel lamp": "push the barrel with the lamp",
    "push wheel": "turn the wheel",
    "sit barrel": "sit on the barrel|sit down by the barrel",
    "enter barrel": "climb into the barrel|go in the barrel",
    "go kitchen": "n|north|go north|head northwards|walk to the kitchen|enter kitchen"
    "|go north to the kitchen|let's go into the kitchen|take me to the kitchen|go to the next room"
    "|out|leave|exit|go outside|walk out|leave the yard|get out of here|check out the kitchen",
    "go kitchen, go loft": "go to the loft|go to grain loft",
    "go southwest": "sw|go south west|south-west",
}


@pytest.mark.parametrize(("line", "meant"), each(IN_THE_YARD))
def test_a_command_is_read_however_it_is_put(line, meant):
    assert Player().meant(line) == meant


GUESSES = {
    "examine lamp": "exmaine lmap|x lanturn|x lant|lamp|x the dusty lamp|x lamp wick|xlamp",
    "go kitchen": "nroth|go to the kitchne|gonorth|ho north|kitchen|go",
    "inventory": "inventroy",
    "look": "lok",
}


@pytest.mark.parametrize(("line", "meant"), each(GUESSES))
def test_a_guess_is_shown(line, meant):
    reading = Player().read(line)
    assert [told(action) for action in reading.actions] == [meant]
    assert reading.gloss


def test_a_plain_command_needs_no_gloss():
    assert Player().read("examine the lamp").gloss == ""


@pytest.mark.parametrize("word", ["ramp", "camp", "unicorn", "ledger"])
def test_a_thing_that_is_not_here_is_named_and_costs_no_turn(word):
    reading = Player().read(f"take the {word}")
    assert not reading.actions
    assert reading.message == f'You see no "{word}" here.'
    assert reading.unknown == word


def test_an_unknown_receiver_is_not_replaced_by_a_known_one():
    assert Player("take lamp").meant("give lamp to bob") == 'You see no "bob" here.'
    assert Player().meant("use flour on chest") == 'You see no "flour" here.'


def test_a_thing_seen_elsewhere_is_left_for_the_rules_to_refuse():
    assert Player("n").meant("open chest") == "open chest"


def test_accents_and_apostrophes_are_optional():
    player = Player("n")
    assert player.meant("x cafe pot") == player.meant("x CAFÉ") == "examine coffee"
    assert player.meant("read millers ledger") == "examine ledger"


def test_it_is_the_last_thing_handled():
    assert Player("x lamp").meant("pick it up") == "take lamp"
    assert not Player().read("take it").actions


def test_a_noun_that_fits_two_things_asks_unless_only_one_makes_sense():
    assert Player().meant("take key") == "take brass_key or take iron_key"
    holding = Player("take iron key")
    assert holding.meant("take key") == "take brass_key"
    assert holding.meant("drop key") == "drop iron_key"


def test_the_other_nouns_of_a_list_wait_for_the_answer():
    reading = Player().read("take key and lamp, then n")
    assert (len(reading.choices), reading.rest) == (2, "take lamp. n")


def test_a_verb_without_its_noun_asks_or_takes_the_only_one():
    assert Player().meant("take") == "take brass_key or take iron_key or take lamp"
    assert Player("take lamp").meant("drop") == "drop lamp"
    assert Player().meant("drop") == "There is nothing here to drop."


def test_a_missing_second_object_is_asked_for():
    assert Player("take lamp").meant("give lamp") == "give lamp miller"
    assert Player("take lamp", "n").read("give lamp").message == "Give the oil lamp to whom?"


def test_all_from_a_thing_is_only_what_it_holds():
    player = Player("take lamp", "open chest", "put lamp in chest")
    assert player.meant("take all from chest") == "take lamp"
    assert player.meant("take everything in the chest") == "take lamp"
    assert player.meant("take all from barrel") == "There is nothing here to take."


def test_a_whole_room_is_not_examined_a_turn_at_a_time():
    assert "one at a time" in Player().meant("x all")
    assert Player().meant("x both keys") == "examine brass_key, examine iron_key"


def test_out_is_left_to_a_world_that_has_a_rule_for_it():
    player = Player(world="bunker")
    assert player.meant("leave") == "go out"
    assert player.meant("leave the room") == "go control_room"


def test_the_name_of_an_absent_thing_is_no_slip():
    assert Player("e", world="bunker").meant("wear boots") == 'You see no "boots" here.'


def test_a_name_after_a_comma_is_not_a_second_object():
    reading = Player("e", "e", world="bunker").read("open the hatch, HAVEN")
    assert [action.verb for action in reading.actions] == ["say"]


def test_going_back():
    assert Player("n", "u").meant("go back") == "go kitchen"
    assert "You can go north" in Player().meant("go back")


def test_a_room_that_is_not_known_cannot_be_gone_to():
    assert "don't know the way" in Player().meant("go to the pantry")
    assert "already" in Player().meant("go to the yard")


@pytest.mark.parametrize(
    ("line", "first", "rest"),
    [
        ("n. x ledger. why is it blank?", "go kitchen", "x ledger. why is it blank?"),
        ("go north and tell Moss I am cold", "go kitchen", "tell Moss I am cold"),
        ("take lamp, and then go north", "take lamp", "go north"),
        ("take lamp and iron key and n", "take lamp, take iron_key", "n"),
        ("go north and read the ledger", "go kitchen", "read the ledger"),
        ("OK. Go north. Look", "go kitchen", "Look"),
        ("x lmap. why?", "examine lamp", "why?"),
        ("look; n", "look", "n"),
        ("n u", "go kitchen", "u"),
        ("x lamp\nx chest", "examine lamp", "x chest"),
        ("x lamp then again", "examine lamp", "again"),
        ("x lamp and then", "examine lamp", ""),
        ('say "hello" and go north', "say miller other", "go north"),
        ("ask Dr. Moss about flour. n", "say miller ask_flour", "n"),
    ],
)
def test_a_line_gives_its_first_command_and_the_rest(line, first, rest):
    assert Player().meant(line) == first
    assert Player().read(line).rest == rest


@pytest.mark.parametrize("command", ["z. ", "please look, ", "x lamp and "])
def test_a_line_holds_twenty_commands_and_no_more(command):
    assert Player().read(command * 20).actions
    reading = Player().read(command * 21)
    assert (reading.actions, reading.rest) == ((), "")
    assert "20" in reading.message
