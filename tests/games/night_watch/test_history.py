"""Resuming, the record and the report."""

import copy
import json
import tomllib

import pytest
import tomli_w

from benchmarks.night_watch import Referee
from bunker_tui.engine.action import Action
from bunker_tui.engine.delta import changes
from bunker_tui.engine.hashing import state_hash
from bunker_tui.engine.rules import MisfitError
from bunker_tui.engine.study import Times
from bunker_tui.narrator.plain import panels_text
from tests.games.night_watch.table import Table, bot_game, first_day, second_night, setup, world

PLAYER = {
    "number",
    "name",
    "email",
    "alive",
    "hasGhostVote",
    "drunk",
    "poisoned",
    "roleClass",
    "roleName",
}


def finished(game):
    *_, (_, state) = bot_game(game)
    return state


@pytest.mark.parametrize(("seats", "seed"), [(5, 1), (7, 2), (9, 3)])
def test_a_game_resumed_after_every_action_ends_like_one_that_never_stopped(seats, seed):
    rules, game = world().rules, setup(seed, seats=seats)
    state = rules.start(game)
    for action, unbroken in bot_game(game):
        assert world().bot(rules.view(state, action.seat), seed) == action
        state, _ = rules.execute(state, action)
        state = rules.restore(json.loads(json.dumps(rules.delta(state))), game)
        assert state == unbroken
    assert rules.restore(tomllib.loads(tomli_w.dumps(rules.delta(state))), game) == state


def test_a_saved_game_resumes_from_its_files_at_every_prompt(play):
    steady, broken = play("night-watch", seed=4), play("night-watch", seed=4, saving=True)
    while not steady.view.over:
        for player in (steady, broken.resume()):
            player.session.act(world().bot(player.view, 0))
        assert broken.hash == steady.hash


def test_a_turn_changes_little_of_the_delta_however_long_the_game():
    rules, game = world().rules, setup(2)
    before = rules.delta(rules.start(game))
    for _, state in bot_game(game):
        after = rules.delta(state)
        assert len(json.dumps(list(changes(before, after)))) < 3000
        before = after


def test_names_and_words_are_not_hashed():
    plain, named = Table(register=False), Table(register=False)
    plain.do(1, "register")
    named.do(1, "register", name="Zoë", email="z@example.org")
    assert state_hash(plain.rules.delta(plain.state)) == named.record["hash"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda delta: delta.pop("deal"),
        lambda delta: delta["deal"]["roles"].pop(),
        lambda delta: delta["deal"].update(roles=["wizard"] * 7),
        lambda delta: delta["deal"].update(roles=["veteran"] * 7),
        lambda delta: delta["board"].update(queue=[12]),
        lambda delta: delta["board"].update(queue=[]),
        lambda delta: delta["board"].update(phase=9),
        lambda delta: delta["board"].update(remarks=[{"by": 1, "verb": "accuse"}]),
        lambda delta: delta.update(names={"x": {"name": "X"}}),
        lambda delta: delta.update(phases=[]),
        lambda delta: delta["board"].update(remarks=[{"by": 1, "verb": "whisper", "to": [2]}]),
        lambda delta: delta.update(surplus=1),
    ],
)
def test_a_damaged_delta_is_a_misfit(damage):
    table = first_day()
    delta = table.rules.delta(table.state)
    damage(delta)
    with pytest.raises(MisfitError):
        table.rules.restore(delta, table.setup)


def test_the_record_has_the_agreed_layout():
    table = Table("mimic chemist orderly analyst marshal warden", register=False)
    table.do(1, "register", name="Sam", email="sam@example.org")
    for seat in table.waiting:
        table.do(seat, "register")
    table.night(poison=5, inspect=(1, 2), butler_choice=6).do(5, "shoot", 1)
    record = table.trial(3, 1, 2, 3, 4, 5).dusk().record
    assert list(record) == [
        "phase",
        "players",
        "phase_updates",
        "metadata",
        "seed",
        "winner",
        "hash",
    ]
    assert record["metadata"] == {"created_at": None, "last_updated": None, "version": "2"}
    assert (record["phase"], record["winner"]) == ("DAY1", "good")
    assert set(record["players"][0]) == PLAYER
    roll, night, day = record["phase_updates"].values()
    assert [each["phase_type"] for each in (roll, night, day)] == [
        "registration",
        "first_night",
        "day",
    ]
    assert roll["responses"]["1"] == {"from": "sam@example.org", "text": "Play as Sam"}
    assert [(each["type"], each["details"]) for each in night["actions"] + day["actions"]] == [
        ("poison", {"by": 2, "target": 5}),
        ("inspect", {"by": 4, "targets": [1, 2]}),
        ("butler_choice", {"by": 3, "master": 6}),
        ("shoot", {"by": 5, "target": 1}),
        ("nominate", {"by": 3, "target": 1}),
        *[("vote", {"by": seat, "target": 1}) for seat in (2, 4, 5)],
        ("execute", {"target": 1}),
    ]
    assert (day["announcements"], day["conclusion"]) == (
        "Nobody died in the night.",
        "Sam was executed.",
    )
    assert night["actions"][0]["result"] == {
        "outcome": "poisoned",
        "target": 5,
        "target_name": "Edda",
    }
    assert all(each["sent"].splitlines()[-1] in table.log(1) for each in (night, day))
    assert (day["player_snapshot"]["alive_count"], day["player_snapshot"]["dead_count"]) == (5, 1)


def test_a_death_is_announced_once_under_the_phase_that_follows():
    table = first_day().execute(7).night(kill=6, protect=4).dusk()
    updates = table.record["phase_updates"]
    assert {name: each["announcements"] for name, each in updates.items()} == {
        "REGISTRATION": "",
        "NIGHT0": "",
        "DAY1": "Nobody died in the night.",
        "NIGHT1": "Greer was executed.",
        "DAY2": "Fitch died in the night.",
        "NIGHT2": "Nobody was executed.",
    }
    assert all(each["sent"].splitlines()[-1] in table.log(1) for each in list(updates.values())[1:])


def test_every_statement_is_kept_with_its_words_and_whether_it_was_true():
    table = first_day()
    table.attempt(Action("claim", "coroner", seat="1", words="bluff coroner"))
    table.do(3, "claim", "warden", whisper=4).do(4, "ask", 1, topic="suspect")
    table.do(4, "nominate", 1).do(1, "pass")
    for seat in table.waiting:
        table.attempt(Action("vote", seat=str(seat), words="aye" if seat == 2 else ""))
    lie, secret, *rest = table.record["phase_updates"]["DAY1"]["statements"]
    assert lie | {"heard": ""} == {
        "by": 1,
        "to": [],
        "whisper": False,
        "move": "claim",
        "details": {"roles": ["Coroner"]},
        "words": "bluff coroner",
        "heard": "",
        "truthful": False,
    }
    assert lie["heard"] in table.log(5)
    assert (secret["to"], secret["whisper"], secret["truthful"]) == ([4], True, True)
    assert secret["words"] in table.log(4)
    assert [(each["move"], each["to"]) for each in rest] == [
        ("ask", [1]),
        ("nominate", []),
        ("vote", []),
    ]


def test_night_actions_wait_unapplied_until_all_are_in():
    night = second_night().do(1, "kill", 5).record["phase_updates"]["NIGHT1"]
    assert night["actions"] == [
        {"type": "kill", "details": {"by": 1, "target": 5}, "applied": False}
    ]
    assert (night["completed"], list(night["responses"])) == (False, ["1"])


def test_an_open_phase_keeps_the_snapshot_that_it_began_with():
    record = first_day("mimic understudy marshal veteran listener").do(3, "shoot", 1).record
    assert record["phase_updates"]["DAY1"]["player_snapshot"]["alive_count"] == 5
    assert [player["roleName"] for player in record["players"][:2]] == ["Mimic", "Mimic"]


def test_a_response_is_its_first_line_that_is_not_empty(play):
    game = play("night-watch", seed=1)
    game.act("register", args={"name": "Sam"}, words="\n \r\n Sam here \nand more")
    record = world().study.record(game.session.match.state, setup(1), Times())
    assert record["phase_updates"]["REGISTRATION"]["responses"]["1"]["text"] == "Sam here"


@pytest.mark.parametrize("good", ["reasoning", "random"])
@pytest.mark.parametrize("seats", range(5, 11))
def test_the_referee_passes_a_bot_game_and_its_story_is_whole(seats, good):
    game = setup(seats, seats=seats, good=good)
    state = finished(game)
    record = world().study.record(state, game, Times())
    assert list(Referee(json.loads(json.dumps(record))).faults()) == []
    story = world().study.story(state)
    assert len(story) == len(record["phase_updates"]) + 1
    assert "{" not in panels_text(story)


def test_the_referee_catches_broken_rules():
    record = second_night().night(kill=7, protect=4).execute(1).record
    assert list(Referee(record).faults()) == []
    damages = [
        lambda phases: phases["NIGHT1"]["actions"][1]["details"].update(target=7),
        lambda phases: phases["DAY2"]["actions"][0]["details"].update(by=7),
        lambda phases: phases["DAY2"]["actions"].insert(1, phases["DAY2"]["actions"][1]),
        lambda phases: phases["DAY2"]["actions"].pop(),
    ]
    for damage in damages:
        broken = copy.deepcopy(record)
        damage(broken["phase_updates"])
        assert list(Referee(broken).faults())


def timeline(table):
    return [line for panel in world().study.story(table.state) for line in _lines(panel)]


def _lines(panel):
    return panels_text([panel]).replace("- ", "").splitlines()[1:]


def test_a_vote_is_reported_after_the_defence_and_before_what_follows_it():
    table = first_day().do(3, "nominate", 2).do(2, "claim", "veteran").do(2, "pass")
    for seat in table.waiting:
        table.do(seat, "vote" if seat == 3 else "abstain")
    table.do(2, "accuse", 3).do(5, "shoot", 2).do(4, "nominate", 6)
    assert timeline(table)[-7:-1] == [
        "Cleo nominated Brannock.",
        "Brannock claimed to be the Veteran.",
        "Hands for executing Brannock: Cleo. Votes counted: 1.",
        "Brannock accused Cleo.",
        "Edda the Marshal shot at Brannock the Chemist, and nothing happened.",
        "Dov nominated Fitch.",
    ]


def test_reported_grounds_cite_the_claim_as_it_stood():
    table = first_day().do(2, "claim", "warden").do(3, "claim", "warden")
    table.do(3, "accuse", 2, why="rival", witness=3).do(2, "claim", "coroner")
    assert any("Brannock claims Warden" in line for line in timeline(table))


def test_a_night_in_progress_is_reported_with_its_waiting_choices():
    table = second_night().do(1, "kill", 7)
    assert timeline(table)[-2].endswith("waits for the others: Kill Greer.")


def test_the_record_lists_the_turns_in_which_a_bot_stood_in_for_a_model():
    rules, game = world().rules, setup(1, seats=5, model="2,3")
    state, stood_in = rules.start(game), []
    while waiting := rules.waiting(state):
        view = rules.view(state, waiting[0])
        chosen = rules.legal(view)[0] if view.seat == "3" else world().bot(view, 1)
        state, _ = rules.execute(state, chosen)
        if view.seat == "2":
            stood_in.append({"phase": view.phase, "turn": view.turn + 1})
    state = rules.restore(rules.delta(state), game)
    assert world().study.record(state, game, Times())["fallbacks"] == {"2": stood_in, "3": []}
    assert "The bot chose for Brannock's model" in panels_text(world().study.story(state))


def test_a_model_that_never_moves_leaves_the_hash_as_the_bots_make_it():
    alone, for_model = (finished(setup(1, seats=5, model=seats)) for seats in ("", "2"))
    assert state_hash(world().rules.delta(alone)) == state_hash(world().rules.delta(for_model))


def test_the_summary_counts_wins_and_endings():
    summary = world().study.summary(2)
    summary.add(first_day().execute(1).record)
    summary.add(first_day().do(5, "shoot", 1).record)
    wins, endings, *_ = [panel.blocks[-1].bars for panel in summary.panels()]
    assert [bar.fraction for bar in wins] == [1, 0]
    assert {bar.label for bar in endings} == {"Mimic executed", "Mimic shot"}
