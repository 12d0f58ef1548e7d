import shutil
import tomllib

import pytest

from bunker_tui.files.errors import BunkerError
from tests.player import TO_THE_PARADOX, Player


@pytest.fixture
def game(play):
    return play(saving=True, name="mine")


def files(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.toml*")}


def test_a_save_holds_only_what_differs_from_the_world(game, saves):
    game.type("east")
    state = tomllib.loads((saves / "mine.toml").read_text(encoding="utf-8"))["state"]
    assert (state["turn"], state["room"]) == (1, "control_room")
    assert not {"flags", "inventory", "moved", "ending"} & state.keys()


def test_resuming_brings_back_the_room_the_log_and_what_it_refers_to(game):
    game.type("east", "read the logs", "what year is it?")
    before = game.hash
    game.resume()
    assert game.hash == before
    assert "2084" in game.text
    assert "Control Room" in game.text
    game.type("again", "examine it")
    assert (game.view.turn, game.actions[0].target) == (5, "sensor_logs")


def test_undo_reaches_back_past_any_number_of_resumes(game):
    hashes = []
    for line in TO_THE_PARADOX:
        hashes.append(game.hash)
        game.resume().type(line)
    while hashes:
        game.type("undo")
        assert game.hash == hashes.pop()
        if len(hashes) % 2:
            game.resume()
    assert "nothing to undo" in game.type("undo")


def test_resuming_drops_an_open_question(game):
    game.type("I give up")
    game.resume().type("yes")
    assert game.ending is None


def test_a_bookmark_is_one_file_that_later_play_never_changes(game, saves):
    game.type("east", "/save Before the hatch", "east")
    kept = (saves / "Before the hatch.toml").read_bytes()
    game.type("/load before the HATCH")
    assert (game.view.turn, game.session.match.recording.name) == (1, "bunker-1")
    game.type("west")
    assert (saves / "Before the hatch.toml").read_bytes() == kept
    assert not (saves / "Before the hatch.journal.toml").exists()


def test_replacing_a_bookmark_asks_first_and_keeps_a_backup(game, saves):
    game.type("/save spot")
    first = (saves / "spot.toml").read_bytes()
    game.type("east", "/save SPOT", "no")
    assert (saves / "spot.toml").read_bytes() == first
    game.type("/save spot", "yes")
    assert (
        (saves / "spot.toml.backup-1").read_bytes() == first != (saves / "spot.toml").read_bytes()
    )


def test_no_name_ever_replaces_a_game(game, play, saves):
    game.type("east", "restart")
    before = files(saves)
    assert game.view.turn == 0
    assert "is a game" in game.type("/save mine")
    with pytest.raises(BunkerError, match="already a save"):
        play(saving=True, name="MINE")
    assert files(saves) == before


def test_a_file_from_elsewhere_starts_a_new_game_and_is_left_alone(game, saves, tmp_path):
    game.type("east")
    shutil.copy(saves / "mine.toml", tmp_path / "gift.toml")
    before = files(tmp_path)
    game.resume(str(tmp_path / "gift.toml")).type("east")
    assert game.view.turn == 2
    assert files(tmp_path) == before


def test_a_failed_load_leaves_the_game_going(game):
    assert "no save" in game.type("east", "/load nowhere")
    game.type("east")
    assert (game.view.turn, game.session.saved) == (2, True)


def test_a_game_is_open_in_one_place_at_a_time(game, saves):
    with pytest.raises(BunkerError, match="open in another window"):
        Player(saves).resume("mine")


def test_the_transcript_is_the_whole_story_as_plain_text(game, saves):
    game.type("east")
    game.resume().type("what year is it?", "transcript")
    text = (saves / "mine.txt").read_text(encoding="utf-8")
    assert text.index("You wake") < text.index("> east") < text.index("> what year is it?\nHAVEN")


def test_without_saving_nothing_is_written(play, saves):
    game = play(saving=False)
    game.type("east", "/save spot", "transcript", "restart")
    assert not saves.exists()
