import os
import re
import tomllib

import pytest
import tomli_w

from bunker_tui.files.errors import BunkerError
from bunker_tui.files.limits import JOURNAL_BYTES, SAVE_BYTES
from bunker_tui.storage import records
from bunker_tui.storage.recovery import recover
from bunker_tui.storage.save_file import read_save
from bunker_tui.storage.save_store import SaveStore
from bunker_tui.storage.slot import Slot
from tests.player import TO_SUCCESS
from tests.storage.disk import assert_replays, edit, files

LINES = ("east", "read the logs", "what year is it?", "east")


@pytest.fixture
def turns(game, save, journal):
    """The hash, the save and the journal after each turn of a game that is now closed."""
    kept = [(game.hash, save.read_bytes(), journal.read_bytes())]
    for line in LINES:
        game.type(line)
        kept.append((game.hash, save.read_bytes(), journal.read_bytes()))
    game.session.close()
    return kept


def test_a_save_cut_in_its_memory_of_the_talk_still_gives_its_turn(game, turns, save, journal):
    latest, data, _ = turns[-1]
    save.write_bytes(data[: data.index(b"[state.said]")])
    journal.unlink()
    assert game.resume("mine").hash == latest


def holed(data, at):
    return data[:at] + b"\0" * 20 + data[at + 20 :]


# What is on disk, given the file after each turn, and the last turn that it alone can give.
SAVES = {
    "sound": (lambda it: it[4], 4),
    "behind": (lambda it: it[1], 1),
    "missing": (lambda it: None, None),
    "empty": (lambda it: b"", None),
    "cut": (lambda it: it[4][: it[4].rindex(b"flags = ")], None),
    "garbage": (lambda it: bytes(range(256)), None),
}
JOURNALS = {
    "sound": (lambda it: it[4], 4),
    "behind": (lambda it: it[2], 2),
    "torn": (lambda it: it[4][:-40], 3),
    "holed": (lambda it: holed(it[4], len(it[2]) + 30), 2),
    "missing": (lambda it: None, None),
    "empty": (lambda it: b"", None),
    "garbage": (lambda it: bytes(range(256)), None),
}


@pytest.mark.parametrize("journal_is", JOURNALS)
@pytest.mark.parametrize("save_is", SAVES)
def test_every_combination_gives_the_latest_turn_that_either_file_holds(
    game, turns, saves, save, journal, save_is, journal_is
):
    hashes, *versions = zip(*turns, strict=True)
    cases = (SAVES[save_is], JOURNALS[journal_is])
    for path, (made, _), kept in zip((save, journal), cases, versions, strict=True):
        path.unlink() if made(kept) is None else path.write_bytes(made(kept))
    before = files(saves)
    latest = max((turn for _, turn in cases if turn), default=None)
    if latest is None:
        with pytest.raises(BunkerError, match="mine"):
            game.resume("mine")
        assert files(saves) == before
        return
    game.resume("mine")
    assert game.hash == hashes[latest]
    assert LINES[latest - 1] in [passage.text for passage in game.reply.passages]
    told = [passage for passage in game.reply.passages if passage.style == "notice"]
    assert bool(told) == ((save_is, journal_is) != ("sound", "sound"))
    for path, condition in ((save, save_is), (journal, journal_is)):
        if condition in ("empty", "cut", "garbage", "holed"):
            assert files(saves)[f"{path.name}.damaged-1"] == before[path.name]
            assert f"{path.name}.damaged-1" in game.text
    game.type("wait")
    game.resume().type("undo")
    assert game.hash == hashes[latest]
    assert recover(Slot(save)).notice == ""
    assert_replays(journal)


def test_a_journal_cut_at_any_byte_of_its_last_entries_gives_whole_turns(turns, save, journal):
    (_, behind, start), (_, _, middle), (latest, ahead, whole) = turns[2:]
    save.write_bytes(behind)
    for size in range(len(whole), len(start) - 1, -1):
        os.truncate(journal, size)
        # A piece is whole once its marker is, without the line break after it.
        turn = 2 + (size >= len(middle) - 1) + (size >= len(whole) - 1)
        found = recover(Slot(save))
        assert (found.save.hash, found.damaged) == (turns[turn][0], ())
    save.write_bytes(ahead)
    journal.write_bytes(whole)
    for size in range(len(whole), len(start), -41):
        os.truncate(journal, size)
        assert recover(Slot(save)).save.hash == latest


def test_a_journal_cut_around_a_marker_can_be_played_on_and_replayed(game, turns, save, journal):
    _, behind, start = turns[3]
    whole = turns[4][2]
    line_only = whole.index(b"\n[entry.9]")
    for size in (*range(len(start) - 2, len(start) + 3), line_only, len(whole) - 1):
        journal.write_bytes(whole[:size])
        save.write_bytes(turns[2][1] if size < len(start) else behind)
        game.resume().type("wait", "undo", "undo")
        game.session.close()
        assert game.reply.passages[-1].text.startswith("Undone")
        assert_replays(journal)


def test_a_save_cut_at_any_line_is_rebuilt_exactly(turns, save):
    whole = turns[-1][1]
    state = tomllib.loads(whole.decode())["state"]
    for size in (at for at, byte in enumerate(whole[:-1]) if byte == ord("\n")):
        save.write_bytes(whole[:size])
        found = recover(Slot(save))
        assert (found.save.state, found.damaged) == (state, (save,))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("seed = 0", "seed = 1"),
        ('game = "', 'game = "x'),
        ('id = "bunker"', 'id = "bunked"'),
        ('"player"', '"nobody"'),
        ("entries = ", "entries = 9"),
        ('previous = "control_room"', 'previous = "living_quarters"'),
        ("format = 2", 'format = "2"'),
        ("format = 2", "format = 2\nbookmark = true"),
        ("played = 2", "played = 0"),
        ("\nturn = 4", "\nturn = 4\nseconds = " + "9" * 400),
        ("[state]", "[state]\nwhen = 2084-01-01"),
    ],
)
def test_a_save_that_is_still_toml_but_wrong_is_rebuilt(game, turns, save, old, new):
    edit(save, old, new)
    assert "rebuilt" in game.resume().text
    assert game.hash == turns[-1][0]
    game.type("undo")
    assert game.hash == turns[-2][0]


def test_a_save_edited_on_purpose_loads_once_its_hash_is_gone(game, turns, saves, save):
    edit(save, "\nhash = ", "\n# hash = ")
    edit(save, "[state]\nturn = 4", "[state]\nturn = 40")
    assert "was edited" in game.resume().text
    assert game.view.turn == 40
    assert files(saves)["mine.journal.toml.damaged-1"] == turns[-1][2]


@pytest.mark.parametrize("world", ["last-lift", "night-watch"])
def test_an_edited_group_game_is_refused_until_its_save_is_removed(play, saves, save, world):
    game = play(world, saving=True, name="mine")
    edit(save, "\nhash = ", "\n# hash = ")
    before, hashed = files(saves), game.hash
    with pytest.raises(BunkerError, match="can't be edited"):
        game.resume()
    assert files(saves) == before
    save.unlink()
    assert game.resume().hash == hashed


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[state]\nturn = 4", f"[state]\nturn = {2**70}"),
        ("[state]\nturn = 4", f"[state]\nturn = {2**63 - 1}"),
        ("format = 2", f"format = 2\nseconds = {2**63 - 1}"),
    ],
)
def test_a_count_edited_to_the_largest_there_is_can_still_be_saved(game, turns, save, old, new):
    save.write_bytes(re.sub(rb"\n(hash|seconds) = .*", b"", save.read_bytes()))
    edit(save, old, new)
    game.resume().type("wait")
    assert read_save(save).hash == game.hash


def test_a_rebuilt_save_is_told_what_was_wrong_with_it(game, turns, save):
    edit(save, "[state]\nturn = 4", "[state]\nturn = 40")
    assert "delete its hash line" in game.resume().text
    assert game.view.turn == 4


def test_no_game_is_rebuilt_from_a_start_that_is_damaged(play, saves, save, journal):
    game = play("last-lift", saving=True, name="mine")
    edit(journal, "\nround = 1", "\nround = 2")
    save.unlink()
    before = files(saves)
    with pytest.raises(BunkerError, match="starts from does not match its hash"):
        game.resume()
    assert files(saves) == before


def test_another_games_journal_is_set_aside(game, turns, play, saves, journal):
    play(saving=True, name="other").type(*LINES, "wait")
    journal.write_bytes(files(saves)["other.journal.toml"])
    assert "another game" in game.resume("mine").text
    assert game.hash == turns[-1][0]


def test_a_save_from_another_line_of_play_is_not_taken_to_be_behind(game, turns, saves, save):
    for path, data in zip((save, saves / "mine.journal.toml"), turns[1][1:], strict=True):
        path.write_bytes(data)
    game.resume().type(*["wait"] * 6)
    game.session.close()
    save.write_bytes(turns[4][1])
    assert "did not match" in game.resume().text
    assert files(saves)["mine.toml.damaged-1"] == turns[4][1]


def test_a_list_shows_the_turn_and_ending_that_a_resume_would(game, saves, save):
    behind = save.read_bytes()
    game.type(*TO_SUCCESS)
    for data in (behind, b"?"):
        save.write_bytes(data)
        (listing,) = SaveStore(saves).listings()
        assert (listing.save.turn, listing.save.ending) == (game.view.turn, "success")


RESAVED = {
    "notepad": lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
    "no last line break": bytes.rstrip,
    "blank lines after": lambda data: data + b"\n\n",
    "trailing spaces": lambda data: data.replace(b"\n", b" \n"),
    "formatter": lambda data: tomli_w.dumps(tomllib.loads(data.decode())).encode(),
}


@pytest.mark.parametrize("how", RESAVED)
def test_files_saved_again_by_an_editor_play_on_without_a_word(game, turns, saves, journal, how):
    for path in saves.glob("*.toml"):
        path.write_bytes(RESAVED[how](path.read_bytes()))
    assert "journal" not in game.resume().text
    game.type("wait")
    assert "journal" not in game.resume().text
    game.type(*["undo"] * 5)
    assert game.hash == turns[0][0]
    assert len(files(saves)) == 2
    assert_replays(journal)


@pytest.mark.parametrize("name", ["mine.toml", "mine.journal.toml"])
def test_a_newer_format_is_refused_and_left_alone(game, turns, saves, name):
    edit(saves / name, "format = 2", "format = 3\nweather = 0.5")
    before = files(saves)
    with pytest.raises(BunkerError, match=r"newer version.*format 3"):
        game.resume()
    assert files(saves) == before


@pytest.mark.parametrize(
    ("name", "limit", "named"),
    [("mine.toml", SAVE_BYTES, "8 MB"), ("mine.journal.toml", JOURNAL_BYTES, "256 MB")],
)
def test_a_file_past_its_limit_is_refused_and_left_alone(game, turns, saves, name, limit, named):
    os.truncate(saves / name, limit + 1)
    with pytest.raises(BunkerError, match=f"limit of {named}"):
        game.resume()
    assert (saves / name).stat().st_size == limit + 1
    os.truncate(saves / name, 0)


@pytest.mark.parametrize("crashed", [False, True])
def test_resume_and_undo_parse_only_the_end_of_a_long_journal(game, save, crashed, monkeypatch):
    game.type(*["wait, " * 19 + "wait"] * 10, "east")
    behind = save.read_bytes()
    game.type("east")
    game.session.close()
    if crashed:
        save.write_bytes(behind)
    parsed, parse = [], records.validated
    monkeypatch.setattr(
        records, "validated", lambda *it: parsed.extend(it[1].get("entry", ())) or parse(*it)
    )
    game.resume("mine").type("undo", "undo")
    assert game.view.turn == 200
    assert 0 < len(parsed) <= 6


@pytest.mark.parametrize("undone", [False, True])
def test_again_walks_on_the_same_way_after_a_rebuild(game, save, journal, undone):
    game.type("east", *["undo"] * undone)
    save.unlink()
    game.resume().type("again")
    assert (game.view.turn, game.reply.moves[0].outcome.ok) == (2 - undone, True)
    assert_replays(journal)
