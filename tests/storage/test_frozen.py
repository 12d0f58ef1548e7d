"""Files that format 1 wrote still load and play on, and so do the examples.

Nothing here depends on a bundled world's wording or on what its bots choose.
"""

import json
import re
import shutil
import tomllib
from pathlib import Path

import pytest

from bunker_tui.engine.hashing import state_hash
from bunker_tui.games.loader import bundled_ids
from bunker_tui.storage.recovery import recover
from bunker_tui.storage.slot import Slot
from tests.player import Player
from tests.storage.disk import assert_replays, files

SAVES = Path(__file__).parents[2] / "saves"
FROZEN = SAVES / "format-1"
EXAMPLES = sorted(SAVES.glob("*.toml"))

GAMES = {
    "bunker": {
        "turn": 6,
        "room": "maintenance_bay",
        "flags": ("repair_attempted", "sensors_dead_discovered"),
    },
    "relay": {
        "turn": 25,
        "room": "weir",
        "inventory": ("car_key", "envelope", "handset", "knocker", "peaches", "veil"),
    },
    "gull-rock": {"turn": 8, "room": "kitchen", "flags": ("saw_boat", "thanked")},
    "last-lift": {"round": 5, "inventory": ("meter",), "waiting": ("strategist",)},
    "night-watch": {"phase": "DAY2", "waiting": ("1",), "names": ("Ann",)},
}


@pytest.fixture
def player(saves):
    shutil.copytree(FROZEN, saves)
    player = Player(saves)
    yield player
    player.session.close()


def written(name):
    return tomllib.loads((FROZEN / f"{name}.toml").read_text(encoding="utf-8"))


def hash_of(player):
    return state_hash(player.session.world.rules.delta(player.session.match.state))


def play_to_the_end(player):
    """By the hints in an adventure, and in a group game as a bot would."""
    game = player.session.match
    for _ in range(500):
        if player.view.ending:
            return
        if game.world.has_bots:
            player.session.act(game.bot_action(player.view.seat))
        else:
            player.type("hint", "hint", "hint")
            player.type(player.reply.hint.command)
    pytest.fail("The game did not end.")


def test_every_bundled_world_has_a_frozen_game():
    assert set(bundled_ids()) <= {written(name)["world"]["id"] for name in GAMES}


@pytest.mark.parametrize("alone", [None, "toml", "journal.toml"])
@pytest.mark.parametrize("name", GAMES)
def test_a_frozen_game_is_as_it_was_left_from_both_files_or_either(player, saves, name, alone):
    for suffix in {"toml", "journal.toml"} - {alone} if alone else ():
        (saves / f"{name}.{suffix}").unlink()
    assert bool(recover(Slot(saves / f"{name}.toml")).notice) == bool(alone)
    player.resume(name)
    assert hash_of(player) == written(name)["hash"]
    for field, value in GAMES[name].items():
        found = getattr(player.view, field)
        assert (found[:1] if field == "names" else found) == value
    assert written(name)["log"][-1]["text"] in [it.text for it in player.reply.passages]


@pytest.mark.parametrize("name", GAMES)
def test_a_frozen_game_plays_on_to_its_end(player, saves, name):
    player.resume(name)
    play_to_the_end(player)
    assert player.session.world.has_bots or player.view.ending.wins
    ending = player.ending
    assert player.resume(name).ending == ending
    journal = f"{name}.journal.toml"
    assert files(saves)[journal].startswith(files(FROZEN)[journal])
    assert not list(saves.glob("*.damaged-*"))


@pytest.mark.parametrize("name", ["bunker", "relay", "gull-rock"])
def test_a_frozen_adventure_can_be_undone_to_its_start(player, name):
    player.resume(name).type(*["undo"] * GAMES[name]["turn"])
    assert hash_of(player) == state_hash({})


def test_the_samples_of_every_format_open_as_they_were_left(saves):
    for folder in SAVES.glob("format-*"):
        player = Player(shutil.copytree(folder, saves / folder.name))
        for journal in folder.glob("*.journal.toml"):
            save = tomllib.loads(Slot.of(journal).save.read_text(encoding="utf-8"))
            assert hash_of(player.resume(Slot.of(journal).name)) == save["hash"]
        player.session.close()


def test_the_game_in_the_frozen_world_replays():
    assert_replays(FROZEN / "gull-rock.journal.toml")


def test_the_frozen_bookmark_starts_a_new_game(player, saves):
    player.resume("bookmark").type("east")
    assert (player.view.turn, player.view.room) == (5, "maintenance_bay")
    assert files(saves)["bookmark.toml"] == files(FROZEN)["bookmark.toml"]


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_loads_where_it_lies_and_is_left_as_it_is(bunker, path):
    before = files(SAVES), sorted(SAVES.iterdir())
    done = bunker("resume", path, "--json", input='{"legal": true}\n')
    opening, legal = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 0
    assert opening["turn"] > 0 and opening["saved"] and legal["options"]
    assert (files(SAVES), sorted(SAVES.iterdir())) == before


def test_the_examples_are_those_that_their_readme_lists():
    listed = re.findall(r"resume saves/(\S+)`", (SAVES / "README.md").read_text(encoding="utf-8"))
    assert sorted(listed) == [path.name for path in EXAMPLES] != []
