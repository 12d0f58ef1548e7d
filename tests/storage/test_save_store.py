import json
import shutil

import pytest

from bunker_tui.cli.main import main
from bunker_tui.files.errors import BunkerError
from bunker_tui.storage.save_store import SaveStore
from tests.player import Player
from tests.storage.disk import files


@pytest.fixture
def listed(capsys):
    def names(*args):
        capsys.readouterr()
        assert main(["saves", "--json", *args]) == 0
        return [it["name"] for it in json.loads(capsys.readouterr().out)]

    return names


def test_a_renamed_game_keeps_its_history(game, listed):
    game.type("east")
    game.session.close()
    assert listed("--rename", "MINE", "a/b") == ["a/b"]
    assert listed("--rename", "a/b", "A/B") == ["A/B"]
    assert "Undone" in game.resume("a/b").type("undo")


def test_a_rename_never_replaces_another_save(game, saves, capsys):
    game.type("/save spot")
    game.session.close()
    before = files(saves)
    assert main(["saves", "--rename", "mine", "SPOT"]) == 2
    assert "already a save" in capsys.readouterr().err
    assert files(saves) == before


@pytest.mark.parametrize(
    "command",
    [
        ["saves", "--delete", "mine"],
        ["saves", "--rename", "mine", "x"],
        ["replay", "mine", "--update"],
    ],
)
def test_an_open_game_is_not_changed_from_outside(game, saves, command, capsys):
    before = files(saves)
    assert main(command) == 2
    assert "open in another window" in capsys.readouterr().err
    assert files(saves) == before


def test_deleting_takes_one_save_and_nothing_outside_the_folder(game, saves, tmp_path, listed):
    game.type("/save spot")
    game.session.close()
    outside = shutil.copy(saves / "spot.toml", tmp_path)
    assert main(["saves", "--delete", outside]) == 2
    assert listed("--delete", "mine") == ["spot"]
    assert (list(files(saves)), list(files(tmp_path))) == (["spot.toml"], ["spot.toml"])


def test_saves_are_listed_by_world_with_the_last_played_first(game, play, listed):
    play("relay", saving=True)
    assert listed() == ["relay-1", "mine"]
    game.type("east")
    assert listed() == ["mine", "relay-1"]
    assert listed(" Relay") == ["relay-1"]


def test_files_copied_in_that_differ_only_in_case_are_both_there(game, saves, listed):
    game.type("/save a", "east", "/save b")
    if (saves / "A.toml").exists():
        pytest.skip("This file system ignores case.")
    (saves / "b.toml").rename(saves / "A.toml")
    assert sorted(listed()) == ["A", "a", "mine"]
    assert [game.resume(name).view.turn for name in "aA"] == [0, 1]


def test_a_stray_file_is_not_the_last_game_played(game, saves):
    game.type("east")
    (saves / "notes.toml").write_text("to_do = 'open the door'")
    (saves / "folder.toml").mkdir()
    assert game.resume().view.turn == 1


def test_a_backup_loads_by_its_file_name_and_stays_as_it_is(game, saves):
    game.type("east", "/save spot", "east", "/save spot", "yes")
    shutil.copy(saves / "mine.toml", saves / "mine.bak")
    before = files(saves)
    game.type("/load spot.toml.backup-1", "wait")
    assert game.view.turn == 2
    game.type("/load mine.bak", "wait")
    assert game.view.turn == 3
    assert before.items() < files(saves).items()


def test_a_damaged_bookmark_is_neither_loaded_nor_replaced(game, saves):
    (saves / "spot.toml").write_text("format = ")
    assert "not valid TOML" in game.type("/load spot")
    assert "choose another name" in game.type("/save spot")
    assert (saves / "spot.toml").read_text() == "format = "


def test_many_windows_may_start_from_one_bookmark(game, saves):
    game.type("east", "/save spot")
    lock = SaveStore(saves).find("spot").lock()
    other = Player(saves).resume("spot")
    assert other.view.turn == 1
    other.session.close()
    lock.release()


def test_a_journal_from_elsewhere_starts_a_new_game(game, journal, tmp_path):
    game.type("east")
    game.resume(shutil.copy(journal, tmp_path))
    assert (game.view.turn, game.session.match.recording.name) == (1, "bunker-1")
    assert [path.name for path in tmp_path.iterdir()] == [journal.name]
    with pytest.raises(BunkerError, match="This is a journal"):
        game.resume(str(shutil.copy(journal, tmp_path / "gift.toml")))


def test_a_saves_folder_that_cannot_be_read_is_not_called_empty(saves, capsys):
    saves.write_text("in the way")
    assert main(["saves"]) == 2
    assert "can't be read" in capsys.readouterr().err
