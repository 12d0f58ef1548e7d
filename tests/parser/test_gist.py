import pytest

from bunker_tui.parser.reading import Guess, Reader
from tests.parser.reader import SPEECH, Player, told
from tests.parser.test_commands import each

WORDY = {
    "take lamp": "I tuck the lamp under my coat|that lantern is coming with me|*grabs the lamp*"
    "|the lamp might be useful, take it|I need that lamp|I picked up the lamp"
    "|make off with the lamp|stick the lamp in my backpack|grab hold of the lamp",
    "examine barrel": "lean over and squint at the barrel|what's lying behind the barrel"
    "|study the barrel facing the chest|have a butchers at the barrel"
    "|keep examining the barrel|give the barrel a proper inspection|go through the barrel",
    "open chest": "I heave the old chest wide open|see if I can jimmy the chest",
    "go kitchen": "I trudge wearily north|northward ho|take a walk north|stagger to the kitchen"
    "|relocate to the kitchen",
    "wait": "hang around for a minute|keep waiting|I'll wait a bit",
    "inventory": "am I carrying anything|what's in my bag|what am I carying",
    "look": "*glances about*|keep looking around|look all around me",
}


def read(line, intent="other", score=0.9, player=None):
    player = player or Player()
    guess = Guess(Reader.WORDS, intent, (), ((intent, score),))
    return player.parser.settle(line, player.view) or player.parser.spoken(line, player.view, guess)


@pytest.mark.parametrize(("line", "meant"), each(WORDY))
def test_a_wordy_command_is_read_by_its_gist(line, meant):
    assert [told(action) for action in read(line).actions] == [meant]


def test_a_gist_is_shown_and_gives_way_to_a_strong_meaning():
    line = "I tuck the lamp under my coat"
    weak = read(line, "ask_flour", 0.3)
    assert (weak.gloss, told(weak.others[0])) == ("take the oil lamp", "say miller ask_flour")
    assert told(read(line, "ask_flour", 0.9).actions[0]) == "say miller ask_flour"


@pytest.mark.parametrize(
    "line",
    [
        "I won't grab the lamp",
        "why would I nick the lamp",
        "you should snatch the lamp",
        "*brandishes the lamp* last chance",
        "*waves* evening all",
        "the lamp is lovely",
        "I snatch the sword from the chest",
        "my home is in the north",
    ],
)
def test_talk_has_no_gist(line):
    assert [action.verb for action in read(line).actions] == ["say"]


@pytest.mark.parametrize("line", ["hit the road", "I'm throwing in the towel", "kick the bucket!"])
def test_a_figure_of_speech_is_speech(line):
    assert Player().settled(line) == SPEECH
    assert [action.verb for action in read(line).actions] == ["say"]


def test_reaching_for_an_absent_thing_makes_no_argument():
    player = Player(world="relay")
    assert not read("check the midwives", "argue_need", 0.45, player).actions
    assert read("check the midwives", "argue_need", 0.8, player).actions
