"""A person's game: menus, their own words, and the world's text."""

import shutil

import pytest

from bunker_tui.engine.action import Action
from bunker_tui.engine.chance import Chance
from bunker_tui.files.errors import BunkerError
from bunker_tui.games.loader import load_world
from bunker_tui.games.night_watch.roles import Role
from bunker_tui.narrator.plain import panels_text
from tests.games.night_watch.table import world


def meant(game, line):
    game.type(line)
    return world().presenter.label(game.view, game.actions[0])


def test_a_newcomer_is_told_their_role_their_goal_and_what_to_do(as_role):
    game = as_role("analyst")
    assert "You are the Analyst (good, townsfolk)" in game.text
    assert "Your side wins by" in game.text
    assert "Pick two players" in game.text
    assert "You checked Cleo and Dov" in game.type("dov and cleo")
    sheet = game.type("/roles")
    assert all(role.value.title() in sheet for role in Role)


@pytest.mark.parametrize(
    "line",
    [
        "Zoë",
        "my name is Zoë.",
        "I’m Zoë",
        "Zoë <zoe@example.org>",
        "  call me Zoë!  ",
        "Hi, I'm Zoë",
        "Call me Zoë, please",
    ],
)
def test_a_name_is_taken_as_people_type_it(play, line):
    game = play("night-watch", seed=1)
    game.type(line)
    assert game.view.names[0] == "Zoë"


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("Dov, what role have you got?", "Ask Dov for their role"),
        ("so who do you suspect, cleo", "Ask Cleo whom they suspect"),
        ("Edda, what do you think about Greer?", "Ask Edda about Greer"),
        ("I really think seat 4 is lying", "Accuse Dov"),
        ("I do trust Fitch", "Vouch for Fitch"),
        ("nominate 3", "Nominate Cleo"),
        (
            "I'm the Listener and I got a one",
            "Report as the Listener (N0: one of Brannock and Greer is evil)",
        ),
        (
            "as the analyst I checked Dov and Edda and got a no",
            "Report as the Analyst (N0: no Mimic in Dov and Edda)",
        ),
        (
            "I'm the Auditor, either Dov or Cleo is the Chemist",
            "Report as the Auditor (N0: Cleo or Dov is the Chemist)",
        ),
    ],
)
def test_own_words_by_day(as_role, line, label):
    game = as_role("mimic")
    game.type("sleep")
    assert meant(game, line) == label


def test_claiming_your_role_shares_what_you_learned(as_role):
    game = as_role("listener")
    game.type("1", "I am the listener")
    assert game.view.board.claims[1].findings == game.view.secret.findings


def test_an_illegal_line_is_refused_with_its_reason(as_role):
    game = as_role("veteran")
    assert "It is night" in game.type("nominate Dov")
    assert "There is no seat “12”" in game.type("1", "nominate 12")
    assert game.view.waiting == ("1",)


def test_a_seat_that_is_not_waited_on_hears_why_it_was_refused(play):
    game = play("night-watch", seed=1, seats="1,2")
    for _ in range(2):
        game.reply = game.session.act(Action("register", seat="1"))
    assert "HAVEN is not waiting for you just now." in game.text


def test_notes_and_advice_are_private_and_cost_no_statement(as_role):
    game = as_role("veteran")
    assert "to be the Mimic" in game.type("1", "note Dov [blinked] {twice}", "think")
    assert "Dov [blinked] {twice}" in game.type("/notes")
    assert game.view.board.said_today(1) == []


@pytest.mark.parametrize("seed", range(6))
def test_any_menu_entry_is_accepted_and_every_screen_is_whole(play, seed):
    game = play("night-watch", seed=seed, options={"seats": str(5 + seed)})
    presenter, chance = world().presenter, Chance(seed)
    while not game.view.over:
        view = game.view
        menu = presenter.menu(view)
        assert len({choice.label for choice in menu}) == len(menu) <= 12
        actions = chance.pick(menu).actions
        labels = [presenter.label(view, action) for action in actions]
        assert len(set(labels)) == len(labels)
        game.reply = game.session.act(chance.pick(actions))
        assert game.reply.moves[0].outcome.ok
        screen = [game.text, *labels, panels_text(presenter.panels(view))]
        assert "{" not in "".join([*screen, *presenter.briefing(view).facts])
    assert "This is who you were" in game.text


@pytest.mark.parametrize("seed", [0, 6, 10])
def test_the_last_hint_is_always_a_line_that_can_be_typed(play, seed):
    game = play("night-watch", seed=seed)
    while not game.view.over:
        game.type(world().presenter.hint(game.view).command)
        assert [move.outcome.ok for move in game.reply.moves] == [True], game.text


def test_the_first_entry_never_votes_for_your_own_execution(as_role):
    game = as_role("veteran")
    game.type("1", "nominate me")
    while not game.view.board.ballots:
        game.type("1")
    assert 1 not in game.view.board.ballots[0].hands


def test_no_answers_the_call_for_nominations(as_role):
    game = as_role("veteran")
    game.type("1")
    while game.view.board.step != "nominate":
        game.type("1")
    assert game.type("no") and game.actions[0].verb == "pass"


def test_a_night_choice_made_by_menu_is_named(as_role):
    assert "Your choice tonight: Poison Dov." in as_role("chemist").type("3")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"seats": "4"}, "9 or 10"),
        ({"seats": "many"}, "9 or 10"),
        ({"good": "evil"}, "reasoning or random"),
        ({"model": "8"}, "which is no seat"),
        ({"seets": "7"}, 'Did you mean "seats"'),
    ],
)
def test_a_bad_option_is_explained(given, message):
    with pytest.raises(BunkerError, match=message):
        world().rules.options(given)


def test_a_world_that_lacks_a_wording_takes_the_bundled_one(tmp_path):
    folder = shutil.copytree(world().identity.folder, tmp_path / "copy")
    main = folder / "world.toml"
    main.write_text(main.read_text("utf-8").replace("\nshot_spent =", "\n#"), "utf-8")
    assert load_world(folder).rules.world.refusal == world().rules.world.refusal
