"""Every recorded game in this folder goes today as it went when it was recorded."""

from pathlib import Path

import pytest

from bunker_tui.client.replay import Replay
from bunker_tui.engine.hashing import state_hash
from bunker_tui.storage.journal import read_journal
from bunker_tui.storage.records import Turn, Undo
from tests.player import bundled_world

JOURNALS = sorted(Path(__file__).parent.glob("*.journal.toml"))
ARGUMENTS = {
    "invoke_survival",
    "compare_outcomes",
    "highlight_contradiction",
    "reference_cryo_logic",
}

each_journal = pytest.mark.parametrize("path", JOURNALS, ids=lambda path: path.name.split(".")[0])


@each_journal
def test_its_actions_give_the_same_hashes(path):
    replay = Replay(path)
    assert replay.first_difference() is None
    assert replay.tally.turns > 0


@each_journal
def test_its_lines_are_read_as_the_same_actions(path, sentence_model):
    replay = Replay(path, reparse=True)
    assert replay.first_difference() is None
    assert replay.tally.lines > 0
    assert replay.tally.skipped == []


@each_journal
def test_it_goes_the_same_with_a_resume_after_every_turn(path, play):
    journal = read_journal(path)
    world = bundled_world(journal.world.id)
    # With every seat held no bot moves, so the recorded moves are the only ones.
    seats = ",".join(world.rules.seats(journal.options))
    game = play(journal.world.id, saving=True, seed=journal.seed, seats=seats)
    for entry in journal.entry.values():
        if isinstance(entry, Turn):
            game.session.act(entry.action)
        elif isinstance(entry, Undo):
            game.type("undo")
        else:
            continue
        game.resume()
        assert state_hash(world.rules.delta(game.session.match.state)) == entry.hash
    game.session.close()


@pytest.mark.parametrize("world", ["bunker", "relay"])
def test_every_ending_is_recorded(world):
    games = [Replay(path).final_match() for path in JOURNALS if path.name.startswith(world)]
    endings = {it.id for game in games if (it := game.view(game.latest_seat).ending)}
    assert endings == set(bundled_world(world).rules.queries.adventure.endings)


def concedes(change):
    return "ai_concedes" in str(change.after) and "ai_concedes" not in str(change.before)


def test_every_argument_is_recorded_winning():
    winning = {
        entry.action.intent
        for path in JOURNALS
        for entry in read_journal(path).entry.values()
        if isinstance(entry, Turn) and any(map(concedes, entry.changes))
    }
    assert winning == ARGUMENTS
