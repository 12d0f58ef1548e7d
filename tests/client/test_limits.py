"""Each limit allows all that it says, and refuses more by name. The manual gives the same ones."""

from pathlib import Path

import pytest

from bunker_tui.files import limits
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.settings import Settings
from bunker_tui.storage import save_file
from tests.games.adventure.drafts import Draft

MANUAL = Path(__file__).parents[2] / "docs" / "playing.md"


def pad(path, size):
    data = path.read_bytes()
    path.write_bytes(data + b"#" * (size - len(data)))


@pytest.mark.parametrize("world", ["bunker", "last-lift", "night-watch"])
def test_a_line_may_have_2000_characters(play, world):
    game, line = play(world), "say " + "门" * 1_996
    game.type(line)
    assert game.reply.error is None
    before = game.hash
    assert "2,000" in game.type(line + "门")
    assert game.reply.error
    assert game.hash == before


def test_a_world_may_have_8_mb(play, tmp_path):
    draft = Draft(tmp_path / "world")
    pad(draft.file, limits.WORLD_BYTES)
    assert play(draft.folder).view.turn == 0
    pad(draft.file, limits.WORLD_BYTES + 1)
    assert "8 MB" in draft.refusal()


def test_a_save_may_have_8_mb(play, saves):
    game = play(saving=True, name="mine")
    game.type("east")
    pad(saves / "mine.toml", limits.SAVE_BYTES)
    assert game.resume().view.turn == 1
    pad(saves / "mine.toml", limits.SAVE_BYTES + 1)
    with pytest.raises(BunkerError, match="8 MB"):
        game.resume("mine")


def test_a_save_too_large_to_load_is_never_written(play, saves, monkeypatch):
    game = play(saving=True, name="mine")
    before = (saves / "mine.toml").read_bytes()
    monkeypatch.setattr(save_file, "SAVE_BYTES", len(before))
    assert "not being saved" in game.type("east")
    assert "a save may not pass" in game.text
    assert (saves / "mine.toml").read_bytes() == before


def test_the_manual_gives_the_limits_that_are_enforced():
    table = MANUAL.read_text(encoding="utf-8").partition("## Limits")[2]
    for limit in (
        f"{limits.LINE_CHARACTERS:,} characters",
        f"| {limits.COMMANDS_IN_A_LINE} |",
        *(
            f"| {size // limits.MEGABYTE} MB |"
            for size in (limits.WORLD_BYTES, limits.SAVE_BYTES, limits.JOURNAL_BYTES)
        ),
        f"{Settings.first_word_seconds:g} s and {Settings.reply_seconds:g} s",
    ):
        assert limit in table
