import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bunker_tui.cli.main import main
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.text import one_line
from bunker_tui.storage.names import folded, name_of, stem_for
from bunker_tui.storage.save_store import SaveStore
from tests.storage.disk import files

NAMES = [
    *("before the hatch", "naïve ☢ 门", "a/b\\c", "..", "../../x", "/etc/x", "C:\\x", "~nobody"),
    *("CON", "nul.txt", "com1", "end.", ".hidden", "x.journal", "x.toml", "x.memory", "100%2E"),
    *("[red]x[/]", 'what? "*" <|>', "-x", "x" * 60, "门" * 60, "." * 40, "a\u200db", "\uffff"),
]
WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\..*)?", re.I)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(NAMES) | st.text(st.characters(), max_size=70))
def test_any_name_is_refused_or_makes_a_file_name_that_every_system_takes(name):
    try:
        stem = stem_for(name)
    except BunkerError:
        assert not one_line(name) or len(name) > 10
        return
    longest = f".{stem}.journal.toml.damaged-100.4194304.tmp"
    assert len(longest.encode()) <= 255
    assert not re.search(r'[<>:"/\\|?*.\x00-\x1f\x7f]', stem)
    assert not WINDOWS_DEVICE.fullmatch(f"{stem}.toml")
    assert not any(unicodedata.category(letter) in ("Cn", "Cs") for letter in stem)
    assert folded(name_of(stem)) == folded(name)


def test_odd_names_are_saved_listed_and_found_side_by_side(game, saves):
    for name in NAMES:
        game.type("wait", f"/save {name}")
    shelf = SaveStore(saves)
    assert {it.slot.name for it in shelf.listings()} == {*NAMES, "mine"}
    assert len(files(saves)) == len(NAMES) + 2
    assert sorted(path.name for path in saves.parent.iterdir()) == ["config", "saves"]
    for turn, name in enumerate(NAMES, 1):
        game.type(f"/load {name}")
        assert game.view.turn == turn


@pytest.mark.parametrize("name", ["x.journal", "../up", "门" * 60, "[a]*"])
def test_a_game_with_an_odd_name_does_all_that_another_does(play, name):
    game = play(saving=True, name=name)
    assert "Bookmarked" in game.type("east", "save")
    assert "transcript is in" in game.type("transcript")
    assert "Undone" in game.resume(name).type("undo")


@pytest.mark.parametrize(
    ("one", "other"),
    [("Café", "CAFE\u0301"), ("Straße", "STRASSE"), ("ı", "I"), ("a b", " a \t b ")],
)
def test_names_that_any_system_would_confuse_are_one_name(game, play, saves, one, other):
    assert "already a bookmark" in game.type(f"/save {one}", f"/save {other}")
    with pytest.raises(BunkerError, match="already a save"):
        play(saving=True, name=other)
    lock = SaveStore(saves / "empty").slot(one).lock()
    with pytest.raises(BunkerError, match="another window"):
        SaveStore(saves / "empty").slot(other).lock()
    lock.release()


def test_control_codes_never_reach_a_name(play, saves):
    play(saving=True, name="a\x1b[2J\x00\x9b\u202e\udcffb")
    assert "a[2Jb.toml" in files(saves)


@pytest.mark.parametrize("name", ["", " \t", "\x1b", "x" * 61, "/" * 60, "x" * 5000])
def test_an_empty_or_endless_name_is_refused(play, saves, name):
    with pytest.raises(BunkerError, match=r"needs a name|at most 60"):
        play(saving=True, name=name)
    assert not saves.exists()


@pytest.mark.parametrize("name", ["", "~nobody-at-all/x", "~\0", "x" * 5000, "..", "\udcff"])
def test_a_name_that_is_no_save_gets_a_message(game, name, capsys):
    assert main(["resume", "--plain", name]) == 2
    assert re.search("no save|a folder", capsys.readouterr().err)
