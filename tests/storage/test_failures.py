"""A failure, and then a crash, at every open, write, sync and rename."""

import shutil
from contextlib import suppress
from itertools import count

import pytest

from bunker_tui.files.errors import BunkerError
from bunker_tui.storage import journal as journals
from bunker_tui.storage.recovery import recover
from bunker_tui.storage.save_file import read_save
from bunker_tui.storage.save_store import SaveStore
from bunker_tui.storage.slot import Slot
from tests.player import Player
from tests.storage.disk import Crash, Disk, assert_replays, edit, files

LINES = ("east. read the logs", "undo")


@pytest.fixture
def disk(saves, monkeypatch):
    return Disk(saves, monkeypatch)


def each_step(disk, saves, lasting):
    """Restores the folder and fails the next step, until a run ends without reaching it."""
    before = files(saves) if saves.exists() else {}
    for step in count():
        disk.fails = lambda number: False
        shutil.rmtree(saves, ignore_errors=True)
        saves.mkdir()
        for name, data in before.items():
            (saves / name).write_bytes(data)
        disk.calls = []
        disk.fails = lambda number, step=step: number == step or (lasting and number > step)
        yield step
        if not disk.reached:
            assert step > 2
            return


def mend(disk):
    disk.reached = any(map(disk.fails, range(len(disk.calls))))
    disk.fails = lambda number: False


def test_a_turn_is_synced_to_the_journal_before_the_save_is_replaced_and_it_is_shown(game, disk):
    shown = []
    game.session.show = lambda passage: shown.append(list(disk.calls))
    game.type("east")
    assert shown[0] == ["open", "write", "write", "fsync", "open", "write", "fsync", "replace"]


@pytest.mark.parametrize("lasting", [False, True])
def test_after_any_failure_play_goes_on_and_saving_catches_up(disk, saves, save, journal, lasting):
    for _ in each_step(disk, saves, lasting):
        game = Player(saves).start(name="mine")
        told, saved = [game.text], [game.session.saved]
        for line in LINES:
            told.append(game.type(line))
            saved.append(game.session.saved)
            if game.session.saved:
                assert read_save(save).hash == game.hash
            elif save.exists():
                assert not recover(Slot(save)).damaged
        mend(disk)
        told.append(game.type("east"))
        for said in ("not being saved", "has caught up"):
            assert "".join(told).count(said) == (not all(saved))
        assert (game.view.turn, game.session.saved) == (2, True)
        assert sorted(files(saves)) == ["mine.journal.toml", "mine.toml"]
        game.resume().type("undo", "undo")
        assert game.view.turn == 0
        game.session.close()
        assert_replays(journal)


def test_after_a_crash_anywhere_every_turn_shown_is_there(disk, saves, journal):
    disk.error = Crash()
    opening = Player(saves, saving=False).start()
    hashes = [opening.hash, *(opening.type(line) and opening.hash for line in LINES)]
    for _ in each_step(disk, saves, lasting=True):
        game, shown = Player(saves), -1
        with suppress(Crash):
            game.start(name="mine")
            for shown, line in enumerate(LINES):  # noqa: B007
                game.type(line)
            shown += 1
        mend(disk)
        if shown < 0 and not journal.exists():
            game.session.close()
            continue
        game.resume()
        assert game.hash in hashes[max(shown, 0) : shown + 2]
        assert sorted(files(saves)) == ["mine.journal.toml", "mine.toml"]
        game.session.close()
        assert_replays(journal)


@pytest.mark.parametrize("error", [OSError(5, "Input/output error"), Crash()])
@pytest.mark.parametrize("name", ["mine.toml", "mine.journal.toml"])
def test_a_recovery_that_is_itself_cut_short_loses_nothing(game, disk, saves, name, error):
    game.type("east", "read the logs")
    game.session.close()
    edit(saves / name, "sensors_dead", "\0")
    damaged, disk.error = (saves / name).read_bytes(), error
    for _ in each_step(disk, saves, lasting=True):
        later = Player(saves)
        with suppress(Crash):
            later.resume()
        mend(disk)
        assert later.resume().hash == game.hash
        assert damaged in files(saves).values()
        later.session.close()


@pytest.mark.parametrize("error", [OSError(5, "Input/output error"), Crash()])
def test_a_bookmark_being_replaced_is_the_old_one_or_the_new_and_backed_up(
    game, disk, saves, error
):
    game.type("/save spot", "east")
    game.session.close()
    shelf, old, new = SaveStore(saves), files(saves)["spot.toml"], read_save(saves / "mine.toml")
    disk.error = error
    for _ in each_step(disk, saves, lasting=True):
        with suppress(Crash, BunkerError):
            shelf.bookmark(shelf.slot("spot"), new)
        mend(disk)
        assert read_save(saves / "spot.toml").turn in (0, 1)
        assert old in files(saves).values()


@pytest.mark.parametrize("crashes", [False, True])
def test_a_rename_that_fails_leaves_the_game_playable(game, disk, saves, crashes):
    game.type("east")
    game.session.close()
    shelf = SaveStore(saves)
    disk.error = Crash() if crashes else disk.error
    for _ in each_step(disk, saves, lasting=crashes):
        with suppress(Crash, BunkerError):
            shelf.rename(shelf.find("mine"), "other")
        mend(disk)
        assert {listing.save.hash for listing in shelf.listings()} == {game.hash}
        assert crashes or len(shelf.listings()) == 1


def test_closing_tries_once_more(game, disk):
    disk.fails = lambda number: True
    game.type("east")
    mend(disk)
    assert game.resume().view.turn == 1


@pytest.mark.parametrize("line", ["restart", "/new relay", "/load earlier"])
def test_leaving_a_game_that_could_not_be_saved_asks_first_and_says_so(game, disk, line):
    game.type("/save earlier")
    disk.fails = lambda number: True
    game.type("east", line)
    assert game.ask == "confirm"
    game.type("no")
    assert game.view.turn == 1
    told = game.type(line, "yes")
    assert game.view.turn == 0
    assert 'turns of "mine" could not be saved' in told
    assert "still saved" not in told


def test_a_long_backlog_costs_one_write_to_try_again(game, disk):
    disk.fails = lambda number: disk.calls[number] == "write"
    game.type(*["wait"] * 30)
    assert disk.calls.count("write") == 30


def test_a_folder_that_goes_away_and_comes_back_keeps_its_history(game, saves, journal, tmp_path):
    game.type("east")
    saves.rename(tmp_path / "away")
    saves.write_text("in the way")
    assert "not being saved" in game.type("east")
    saves.unlink()
    (tmp_path / "away").rename(saves)
    assert "has caught up" in game.type("wait")
    assert game.resume().type("undo", "undo", "undo").startswith("Undone. You are back at turn 0")
    assert_replays(journal)


def test_a_folder_deleted_in_mid_game_is_made_again_and_locked(game, saves, journal):
    game.type("east", "wait")
    shutil.rmtree(saves)
    assert "The journal has gone" in game.type("undo")
    with pytest.raises(BunkerError, match="another window"):
        Player(saves).resume("mine")
    assert game.resume().view.turn == 1
    assert_replays(journal)


def test_a_journal_saved_by_an_editor_in_mid_game_is_not_written_into(game, saves, journal):
    game.type("east")
    journal.write_bytes(theirs := journal.read_bytes().replace(b"\n", b"\r\n"))
    assert "changed by something else" in game.type("east")
    assert files(saves)["mine.journal.toml.damaged-1"] == theirs
    assert game.resume().view.turn == 2
    assert_replays(journal)


def test_a_name_taken_while_the_folder_was_out_of_reach_is_not_written_over(play, saves):
    saves.write_text("in the way")
    first = play(saving=True, name="mine")
    first.type("east")
    saves.unlink()
    second = play(saving=True, name="mine")
    second.session.close()
    theirs = files(saves)
    assert 'goes on as "mine-1"' in first.type("east")
    assert theirs.items() < files(saves).items()
    assert first.resume("mine-1").view.turn == 2


def test_a_journal_at_its_limit_says_how_to_go_on(game, journal, monkeypatch):
    monkeypatch.setattr(journals, "JOURNAL_BYTES", journal.stat().st_size + 4_000)
    told = [game.type("look") for _ in range(8)]
    assert "".join(told).count("a journal may not pass") == 1
    assert not game.session.saved
    game.type("/save spot", "/load spot")
    assert (game.view.turn, game.session.saved) == (8, True)
