"""Any sequence of actions, undos and resumes equals the same game unbroken, and its replay.

For a longer search, set PROPERTY_SEEDS to the number of games in each world.
"""

import os
import random

import pytest

from bunker_tui.client.replay import Replay
from bunker_tui.storage.recovery import rebuilt
from bunker_tui.storage.save_file import read_save

SEEDS = range(int(os.environ.get("PROPERTY_SEEDS", "3")))
STEPS = 25
KINDS = ["legal", "legal", "label", "label", "line", "line", "noise", "wrong", "resume", "resume"]
LINES = ["undo", "undo", "again", "oops", "yes", "no", "1", "take all", "east. look", "I give up"]
NOISE = ["a", "why", " ", ".", '"', "\\", "'''", "\t", "\x1b", "\x93", "é", "门", "\U0008e204", "#"]


def take(player, kind, seed):
    game, chance = player.session.match, random.Random(seed)
    if kind == "line":
        player.type(chance.choice(LINES))
    elif kind == "noise":
        player.type("say " + "".join(chance.choices(NOISE, k=8)))
    elif kind == "wrong" or not (legal := game.world.rules.legal(player.view)):
        player.act(chance.choice(["go", "take", "vote", "xyzzy"]), "nowhere")
    elif kind == "label":
        player.type(game.world.presenter.label(player.view, chance.choice(legal)))
    else:
        player.reply = player.session.act(chance.choice(legal))


def delta(game):
    return game.world.rules.delta(game.state)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("world", "seats"),
    [
        ("bunker", None),
        ("relay", None),
        ("last-lift", None),
        ("night-watch", None),
        ("night-watch", "1,3"),
    ],
)
def test_resumes_change_nothing_and_the_journal_replays(world, seats, seed, play):
    chance = random.Random(f"{world} {seats} {seed}")
    unbroken, saved = (play(world, saving, seed=seed, seats=seats) for saving in (False, True))
    slot = saved.session.match.recording.writer.slot
    first_save = slot.save.read_bytes()
    mishaps = [lambda: None, slot.save.unlink, lambda: slot.save.write_bytes(first_save)]
    for kind in chance.choices(KINDS, k=STEPS):
        if kind == "resume":
            chance.choice(mishaps)()
            saved.resume()
            # A save keeps neither an open question nor who had the keyboard.
            unbroken.session.client.dialogue.forget()
            unbroken.session.poll(saved.view.seat)
        else:
            step = chance.random()
            take(unbroken, kind, step)
            take(saved, kind, step)
            # With two people the text differs, as each gets their log back after a resume.
            assert seats or saved.text == unbroken.text
        assert delta(saved.session.match) == delta(unbroken.session.match)
    saved.session.close()
    assert read_save(slot.save).state == rebuilt(slot).state == delta(unbroken.session.match)
    for reparse in (False, True):
        replay = Replay(slot.journal, reparse)
        assert replay.first_difference() is None
        assert delta(replay.match) == delta(unbroken.session.match)
