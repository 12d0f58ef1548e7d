import pytest

from tests.language.reader import SPEECH, Player, told
from tests.language.test_commands import each

WORDY = {
    "take lamp": "I tuck the lamp under my coat|that lantern is coming with me|*grabs the lamp*"
    "|the lamp might be useful, take it|I need that lamp|I picked up the lamp"
    "|make off with the lamp|stick the lamp in my backpack|grab hold of the lamp",
    "examine barrel": "lean over and squint at the barrel"
    "|study the barrel facing the chest|have a butchers at the barrel"
    "|keep examining the barrel|give the barrel a proper inspection|go through the barrel",
    "open chest": "I heave the old chest wide open|see if I can jimmy the chest",
    "go kitchen": "I trudge wearily north|northward ho|take a walk north|stagger to the kitchen"
    "|relocate to the kitchen|take the north passage|step through the northern doorway"
    "|leave by the north exit|go to the kitchen area|let's see what's in the next room",
    "take barrel": "lug the barrel along|the barrel goes in my backpack|help myself to the barrel",
    "examine lamp": "what's the lamp look like|check what the lamp says|x the oil thing"
    "|may I have a description of the dusty old lamp|x oil lmp",
    "wait": "chill for a bit|hold on a moment|sit tight|jsut wait|take a moment"
    "|hang around for a minute|keep waiting|I'll wait a bit",
    "inventory": "am I carrying anything|what's in my bag|what am I carying"
    "|list what I carry|check bag|what's in my hands",
    "look": "*glances about*|keep looking around|look all around me|room description"
    "|remind me what this room looks like",
}


def read(line, player=None):
    return (player or Player()).read(line)


@pytest.mark.parametrize(("line", "meant"), each(WORDY))
def test_a_wordy_command_is_read(line, meant):
    assert [told(action) for action in read(line).actions] == [meant]


def test_the_reading_of_a_wordy_command_is_shown():
    assert read("I tuck the lamp under my shabby winter coat").gloss == "take the oil lamp"


@pytest.mark.parametrize(
    "line",
    [
        "head to the room with the barrel",
        "go back where the chest is",
        "return to where I started",
        "go to the barrel",
    ],
)
def test_a_room_is_known_by_what_stands_in_it(line):
    assert [told(action) for action in read(line, player=Player("north")).actions] == ["go yard"]


@pytest.mark.parametrize("line", ["this yard is spotless", "you run a fine yard"])
def test_a_remark_about_the_present_room_does_not_leave_it(line):
    assert "go" not in [action.verb for action in Player("north").read(line).actions]


def test_a_thing_in_an_unvisited_room_is_no_signpost():
    assert read("head to the room with the café pot").actions[0].verb == "say"


@pytest.mark.parametrize("line", ["get a hazmat suit", "take the hazmat suit", "nab hazmat suit"])
def test_the_name_of_an_absent_thing_takes_no_other(line):
    player = Player("open lockers", world="bunker")
    assert "take" not in [action.verb for action in read(line, player=player).actions]


@pytest.mark.parametrize(
    "line",
    [
        "I won't grab the lamp",
        "you should snatch the lamp",
        "*brandishes the lamp* last chance",
        "*waves* evening all",
        "the lamp is lovely",
        "I snatch the sword from the chest",
        "my home is in the north",
        "I'll stay put for a while",
        "hold on, that makes no sense",
        "what have I got to lose",
    ],
)
def test_talk_is_no_command(line):
    reading = read(line)
    assert {action.verb for action in (*reading.actions, *reading.choices)} == {"say"}


@pytest.mark.parametrize("line", ["hit the road", "I'm throwing in the towel", "kick the bucket!"])
def test_a_figure_of_speech_is_speech(line):
    assert Player().settled(line) == SPEECH
    assert [action.verb for action in read(line).actions] == ["say"]


def test_reaching_for_an_absent_thing_makes_no_argument():
    actions = read("check the midwives", Player(world="relay")).actions
    assert "argue_need" not in [action.intent for action in actions]
