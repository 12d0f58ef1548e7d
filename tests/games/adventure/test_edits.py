"""Saves, and games in progress, outlive edits to their world."""

import re

import pytest

from bunker_tui.files.errors import BunkerError
from tests.games.adventure.drafts import delta, do

PLAYED = (
    *("push rug", "say praise", "ring bell", "ring bell", "take pin", "put pin bag", "take key"),
    *("unlock door", "open chest", "take bone", "go east", "give bone dog", "use pump"),
    *("go west", "take coin", "go north"),
)


@pytest.fixture
def saved(play, draft):
    game = play(draft.folder, saving=True, name="mine")
    assert do(game, *PLAYED) is None
    return game


def rename(draft, old, new):
    draft.write(re.sub(rf"\b{old}\b", new, draft.text))


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.toml")}


def test_a_save_outlives_a_new_flag_a_new_room_and_new_words(saved, draft):
    before = saved.hash
    draft.add('[flags.new]\n[rooms.shed]\nname = "Shed"\ndescription = "New."')
    draft.replace("Books.", "Ledgers.")
    assert "The Manor has changed since this game was saved" in saved.resume().text
    assert saved.hash == before
    assert "Ledgers." in saved.type("look")


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [
        ("rooms", "study", "library"),
        ("rooms", "garden", "yard"),
        ("rooms", "hall", "lobby"),
        ("things", "coin", "sovereign"),
        ("things", "bag", "sack"),
        ("things", "chest", "trunk"),
        ("characters", "dog", "hound"),
        ("characters", "cook", "chef"),
        ("flags", "fed", "full"),
        ("counters", "rings", "peals"),
        ("states", "wet", "soaked"),
    ],
)
def test_a_save_follows_a_rename_once_it_is_declared(saved, draft, play, kind, old, new):
    rename(draft, old, new)
    with pytest.raises(BunkerError, match=rf'no longer has .*"{old}".*\[renames\]'):
        saved.resume()
    draft.add(f'[renames.{kind}]\n{old} = "{new}"')
    afresh = play(draft.folder)
    do(afresh, *(action.replace(old, new) for action in PLAYED))
    assert saved.resume().hash == afresh.hash


def test_a_save_follows_a_renamed_exit(saved, draft):
    draft.replace("exits.north", "exits.west").add('[renames.exits]\n"hall.north" = "hall.west"')
    assert delta(saved.resume())["unlocked"] == ["hall.west", "study.south"]


def test_a_save_follows_a_renamed_ending(saved, draft):
    do(saved, "go south", "ring bell")
    rename(draft, "fame", "glory")
    draft.add('[renames.endings]\nfame = "glory"')
    assert saved.resume().ending == "glory"


def test_renames_may_form_a_chain_but_a_loop_leads_nowhere(saved, draft):
    rename(draft, "coin", "ducat")
    draft.add('[renames.things]\ncoin = "penny"\npenny = "coin"')
    with pytest.raises(BunkerError, match="coin"):
        saved.resume()
    draft.replace('penny = "coin"', 'penny = "ducat"')
    assert "ducat" in saved.resume().view.inventory


def test_a_deleted_thing_is_named_and_the_files_are_untouched(saved, draft, saves):
    saved.session.close()
    before, whole = files_in(saves), draft.text
    draft.write(re.sub(r"(?m)^coin = .*\n", "", whole))
    with pytest.raises(BunkerError, match='no longer has the thing "coin"'):
        saved.resume()
    assert files_in(saves) == before and len(before) == 2
    draft.write(whole)
    assert "coin" in saved.resume().view.inventory


def test_a_thing_is_not_lost_in_what_no_longer_holds_it(saved, draft):
    draft.replace('portable = true\nholds = "in"', "portable = true")
    with pytest.raises(BunkerError, match='"pin" in "bag", which holds nothing'):
        saved.resume()


def test_counters_and_trust_keep_within_lowered_bounds(saved, draft):
    draft.replace("max = 3", "max = 1").replace("max_trust = 2", "max_trust = 1")
    state = delta(saved.resume())
    assert state["counters"] == {"rings": 1} and "trust" not in state


@pytest.mark.parametrize("reloading", [True, False])
def test_undo_reaches_back_across_a_rename(saved, draft, reloading):
    rename(draft, "coin", "ducat")
    draft.add('[renames.things]\ncoin = "ducat"')
    saved.type("/reload") if reloading else saved.resume()
    saved.type("drop ducat")
    saved.resume().type("undo", "undo")
    assert (saved.view.room, saved.view.inventory) == ("hall", ("ducat", "key"))
    saved.type("undo")
    assert saved.resume().view.inventory == ("key",)


def test_a_moved_world_is_found_with_its_folder_and_then_remembered(saved, draft, bunker):
    saved.session.close()
    moved = draft.folder.rename(draft.folder.with_name("où ça"))
    lost = bunker("resume", "mine", "--plain")
    assert lost.returncode == 2 and "--world" in lost.stderr
    found = bunker("resume", "mine", "--plain", "--world", moved, input="south\n")
    assert found.returncode == 0
    assert saved.resume().view.room == "hall"


def test_reload_takes_in_an_edit_and_keeps_the_place(saved, draft):
    before = saved.hash
    assert "has not changed" in saved.type("/reload")
    draft.replace("Books.", "Ledgers.").replace("what lovely soup", "splendid dumplings")
    assert saved.type("/reload") == "Reloaded The Manor."
    assert saved.hash == before
    assert "Ledgers." in saved.type("look")
    saved.type("south", "splendid dumplings")
    assert saved.actions[0].intent == "praise"


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('start = "hall"', "start = hall", "not valid TOML"),
        ('exits.east = "garden"', 'exits.east = "gardn"', 'Did you mean "garden"?'),
        ("coin = {", "ducat = {", 'no longer has the thing "coin"'),
        ('id = "manor"', 'id = "castle"', 'no longer holds the world "manor"'),
    ],
)
def test_a_reload_that_fails_says_why_and_play_goes_on(saved, draft, old, new, told):
    draft.replace(old, new)
    assert told in saved.type("/reload")
    assert saved.type("drop coin") == "You put down the coin."


def test_debug_shows_the_reading_the_rule_and_the_flags_until_it_is_turned_off(manor):
    manor.type("/debug")
    assert re.search(r"rule +move_rug\n.*flags +rug_moved", manor.type("push rug"), re.S)
    assert re.search(r"refused +way_locked", manor.type("north"))
    assert re.search(r"scores +praise \d\.\d\d", manor.type("such a lovely soup"))
    assert "Debug\n" not in manor.type("/debug", "look")
