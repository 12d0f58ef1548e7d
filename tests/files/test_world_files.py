"""Worlds as editors save them, and worlds that can't be used."""

import pytest

from bunker_tui.files.errors import BunkerError
from bunker_tui.files.limits import NESTING, WORLD_BYTES
from bunker_tui.games.loader import load_world
from tests.games.adventure.drafts import MANOR, Draft


@pytest.fixture
def draft(tmp_path):
    return Draft(tmp_path / "manor")


def link(path, target):
    try:
        path.symlink_to(target)
    except OSError:
        pytest.skip("This system makes no symbolic links.")


def test_a_world_saved_on_windows_is_the_same_world(draft, tmp_path, play):
    folder = tmp_path / "Mes mondes" / "château d'été"
    folder.mkdir(parents=True)
    (folder / "World.TOML").write_bytes(MANOR.replace("\n", "\r\n").encode("utf-8-sig"))
    clean, saved = play(draft.folder), play(folder, saving=True)
    assert saved.session.world.identity.fingerprint == clean.session.world.identity.fingerprint
    assert (saved.text, saved.view) == (clean.text, clean.view)
    saved.type("east")
    assert saved.resume().view.room == "garden"


def test_a_name_is_found_however_its_accents_and_spaces_were_saved(draft, play):
    game = play(draft.replace('name = "pin"', 'name = "cafe\u0301\xa0pin"').folder)
    game.type("take café pin")
    assert game.view.inventory == ("pin",)


def test_files_merge_and_their_rules_join_in_the_order_of_their_names(draft, play):
    (draft.folder / "Aside.toml").write_text(
        'rooms.hall.verbs.smell = "Wax."\n[[rule]]\non.verb = "push"\nsay = "First."',
        encoding="utf-8",
    )
    (draft.folder / "._world.toml").write_bytes(b"\x00\x05\x16\x07")
    game = play(draft.folder)
    assert (game.type("smell"), game.type("push rug")) == ("Wax.", "First.")


def test_a_key_set_in_two_files_is_refused(draft):
    (draft.folder / "x.toml").write_text('rooms.hall.name = "Lobby"', encoding="utf-8")
    assert "x.toml:1: rooms.hall.name: world.toml sets this key too" in draft.refusal()


def test_a_spare_copy_of_a_file_is_named_in_a_few_lines(draft):
    (draft.folder / "world - Copy.toml").write_bytes(draft.file.read_bytes())
    lines = draft.refusal().splitlines()
    assert len(lines) == 7 and "world - Copy.toml sets" in lines[1] and "spare copy" in lines[-1]


def test_every_fault_is_told_at_once_with_its_file_its_key_and_a_suggestion(draft):
    draft.replace('exits.east = "garden"', 'exits.east = "gardn"')
    (draft.folder / "x.toml").write_text('[[rule]]\non.verb = "sing"\nset = "fde"', "utf-8")
    told = draft.refusal()
    assert 'world.toml:18: rooms.hall.exits.east: There is no room "gardn". Did you mean' in told
    assert 'x.toml:3: rule[1].set: There is no flag "fde". Did you mean "fed"?' in told


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('name = "Hall"', 'name = "Hall', "not valid TOML"),
        ('name = "Hall"', "name = “Hall”", "curly quotes"),
        ('name = "Hall"', 'name = "Hall”', "curly quotes"),
        ('name = "Hall"', 'name =\xa0"Hall"', "no-break space"),
        ('name = "Hall"', 'name = "Hall"\nname = "Lobby"', "line 13"),
        ('name = "Hall"', 'nmae = "Hall"', 'There is no key "nmae" here. Did you mean "name"?'),
        ('name = "Hall"', "name = 2084-01-01", "rooms.hall.name: This should be text, in quotes"),
        ('name = "Hall"', "name = Hall", "Text goes in quotes"),
        ('name = "Hall"', 'name = "Hall\nway"', "several lines"),
        ('name = "Hall"', 'name = "Hall"\nart = " /\\ "', "For a backslash"),
        ('name = "Hall"', 'name = "Hall"\nknown = True', "in lower case"),
        ('name = "Hall"', 'name = "Hall"\nverbs = {\nsmell = "Wax." }', "end on its line"),
        ("[rooms.attic]", "[rooms.hall]", "set earlier too"),
        ("[rooms.attic]", '[hint]\nnudge = "Up."\n[rooms.attic]', "Start each one with [[hint]]"),
        ('name = "Hall"', 'name = " "', "can't be blank"),
        ('name = "Hall"', 'name = "Hall"\nmap = [0, 99999999999]', "less than or equal to 1000"),
        ("[rooms.attic]", "[rooms.Attic]", 'Try "attic"'),
        ('id = "manor"', 'id = "manor"\nformat = 2', "Update the game"),
        ('id = "manor"', 'id = "../manor"', "An id has only"),
        ('id = "manor"', 'id = "manor"\ngame = "os"', "'adventure'"),
        ("[world]", "[wrold]", "world: This key is needed"),
        ('"chest"\nin = "hall"', '"chest"\nin = "chest"', "inside itself: chest in chest"),
        ('"table", in = "hall"', '"table", in = "key"', "table in key in table"),
        ("max = 3", "max = 3\nstart = 4", "more than max"),
        ("every_turn = true", "", 'needs either "on" or "every_turn = true"'),
    ],
)
def test_a_faulty_world_is_refused_with_the_cause(draft, old, new, told):
    assert told in draft.replace(old, new).refusal()


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (b"", "world: This key is needed"),
        (MANOR.encode("cp1252"), "Save it as UTF-8"),
        (MANOR.encode("utf-16"), "Save it as UTF-8"),
        (b"a = " + b"[" * 5000 + b"]" * 5000, f"more than {NESTING} levels deep"),
        (b"a = " + b"{ b = " * 40 + b"1" + b"}" * 40, f"more than {NESTING} levels deep"),
        (b"a" + b".a" * 100_000 + b" = 1", f"more than {NESTING} levels deep"),
        (b"a = " + b"9" * 10_000, "not valid TOML"),
        (MANOR.replace("\n", "\r").encode(), "end in CR alone"),
        (f"```toml\n{MANOR}```".encode(), "Take out the lines"),
        (b"[things.red apple]", "its id has only"),
    ],
    ids=["empty", "cp1252", "utf-16", "lists", "tables", "dots", "digits", "cr", "fenced", "id"],
)
def test_a_file_that_is_no_world_is_refused(draft, content, told):
    draft.file.write_bytes(content)
    assert told in draft.refusal()


def test_files_that_together_pass_the_size_limit_are_refused(draft):
    for name in ("a.toml", "b.toml"):
        (draft.folder / name).write_bytes(b"#" * (WORLD_BYTES // 2))
    assert "may not pass 8 MB" in draft.refusal()


def test_things_nested_too_deeply_are_refused(draft):
    for n in range(NESTING + 1):
        place = f"box{n - 1}" if n else "hall"
        draft.add(f'[things.box{n}]\nname = "box"\ndescription = ""\nholds = "in"\nin = "{place}"')
    assert f"nested at most {NESTING} deep" in draft.refusal()


def test_a_link_out_of_the_folder_is_refused_unread(draft, tmp_path):
    (tmp_path / "private.toml").write_text('diary = "dear"', encoding="utf-8")
    link(draft.folder / "extra.toml", tmp_path / "private.toml")
    told = draft.refusal()
    assert "extra.toml: This is a link to a file outside" in told and "diary" not in told


def test_a_link_to_itself_is_refused(draft):
    link(draft.folder / "loop.toml", "loop.toml")
    assert "loop.toml" in draft.refusal()


def test_a_link_to_the_whole_folder_is_fine(draft, tmp_path):
    link(tmp_path / "shortcut", draft.folder)
    assert load_world(tmp_path / "shortcut").identity.id == "manor"


def test_a_prompt_is_a_bundled_name_and_never_a_path(draft):
    draft.add('[[phase]]\nid = "day"\nprompts.cook = "../README"')
    assert 'There is no bundled prompt "../README"' in draft.refusal()


def test_a_folder_without_a_world_says_how_to_get_one(tmp_path):
    with pytest.raises(BunkerError, match="bunker new"):
        load_world(tmp_path)


def test_markup_stays_text_and_terminal_codes_are_dropped(draft, play):
    markup = "[/ [@click=app.quit]x[/] {0} {thing.__class__} %s"
    draft.replace('"Bent."', f'"{markup} \\u001b[2J\\u009b\\u202e\\u0007\\\\"')
    draft.replace('name = "pin"', 'name = "pin {second}\\u001b", aliases = "pin"')
    game = play(draft.folder)
    assert game.type("x pin") == f"{markup} [2J\\"
    assert game.type("take pin", "put pin in bag") == "You put the pin {second} in the bag."


def test_terminal_codes_in_a_faulty_key_stay_out_of_the_message(draft):
    assert "\x1b" not in draft.add('["\\u001b[2J"]').refusal()
