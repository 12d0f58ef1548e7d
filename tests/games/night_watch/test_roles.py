"""Each role, sober and poisoned or drunk."""

import pytest

from bunker_tui.games.night_watch.moves import Finding
from bunker_tui.games.night_watch.roles import EVIL, Role
from tests.games.night_watch.table import Table, first_day, second_night

SEEDS = range(25)
UNDERSTUDIED = "mimic understudy warden veteran marshal listener coroner"
TEN = "mimic chemist understudy warden veteran marshal listener coroner analyst archivist"
ORDERLY = "mimic chemist orderly veteran marshal listener"


def informant(role, how, seed):
    """Seat 3 holds the role, or believes so, between a Chemist and a Veteran."""
    held = "sleepwalker" if how == "drunk" else role
    outsider = "archivist" if how == "drunk" and role != "archivist" else "orderly"
    outsider = "auditor" if how == "drunk" and role == "archivist" else outsider
    roles = f"mimic chemist {held} veteran marshal warden {outsider}"
    return Table(roles, dream=role if how == "drunk" else None, seed=seed)


def shows_its_holder(table):
    (finding,) = table.found(3)
    assert len({*finding.seats} - {3}) == 2
    return finding.role in [table.state.role(seat) for seat in finding.seats]


TRUTHS = {
    "archivist": lambda table: shows_its_holder(table) and table.found(3)[0].role not in EVIL,
    "auditor": lambda table: shows_its_holder(table) and table.found(3)[0].role is Role.CHEMIST,
    "quartermaster": lambda table: table.found(3) == (Finding(0, number=1),),
    "listener": lambda table: table.found(3) == (Finding(0, (2, 4), number=1),),
    "analyst": lambda table: table.found(3) == (Finding(0, (1, 4), number=1),),
    "coroner": lambda table: table.found(3) == (Finding(1, (5,), Role.MARSHAL),),
}


@pytest.mark.parametrize("how", ["sober", "poisoned", "drunk"])
@pytest.mark.parametrize("role", TRUTHS)
def test_findings_are_always_true_when_sober_and_sometimes_false_otherwise(role, how):
    truths = []
    for seed in SEEDS:
        poison = 3 if how == "poisoned" else 2
        table = informant(role, how, seed).night(poison=poison, inspect=(1, 4))
        if role == "coroner":
            table.execute(5).night(poison=poison, kill=4)
        assert table.view(3).secret.role == role
        truths.append(TRUTHS[role](table))
    assert all(truths) == (how == "sober")


def test_the_quartermaster_counts_pairs_round_the_end_of_the_circle():
    roles = "mimic chemist quartermaster warden veteran marshal listener coroner analyst understudy"
    assert first_day(roles).found(3)[0].number == 2


def test_the_listener_hears_past_the_dead_of_that_very_night():
    table = second_night().night(kill=7, protect=4)
    assert table.found(6) == (Finding(0, (5, 7)), Finding(1, (1, 5), number=1))


def test_the_analyst_reads_the_decoy_as_the_demon_and_a_minion_as_not():
    table = Table(TEN, decoy=5).night(inspect=(5, 6)).dusk().night(inspect=(2, 3), kill=5)
    assert [finding.number for finding in table.found(9)] == [1, 0]


def test_whoever_is_killed_learns_nothing_that_night():
    table = second_night(TEN).night(kill=9, protect=5)
    assert [finding.night for finding in table.found(9)] == [0]


def test_the_coroner_learns_nothing_without_an_execution():
    assert second_night().night(kill=4).found(7) == ()


def test_the_coroner_sees_the_sleepwalker_for_what_it_was():
    table = first_day("mimic chemist sleepwalker veteran marshal coroner", dream="analyst")
    assert table.execute(3).night(kill=4).found(6)[0].role is Role.SLEEPWALKER


def test_nobody_kills_or_protects_on_the_first_night():
    table = Table()
    assert table.refusal(1, "kill", 5) == table.refusal(3, "protect", 5) == "not_your_ability"


@pytest.mark.parametrize(
    ("choices", "dead"),
    [
        ({"kill": 5, "protect": 6}, [5]),
        ({"kill": 5, "protect": 6, "poison": 1}, []),
        ({"kill": 5, "protect": 5}, []),
        ({"kill": 5, "protect": 5, "poison": 3}, [5]),
        ({"kill": 4, "protect": 6}, []),
        ({"kill": 4, "protect": 6, "poison": 4}, [4]),
        ({"kill": 4, "protect": 4, "poison": 4}, []),
        ({"kill": 1, "protect": 1}, []),
        ({"kill": 1, "protect": 6, "poison": 1}, []),
    ],
)
def test_the_kill_against_the_warden_the_veteran_and_poison(choices, dead):
    assert second_night().night(**choices).dead == dead


@pytest.mark.parametrize("dream", ["warden", "veteran"])
def test_a_sleepwalker_saves_nobody(dream):
    victim = 3 if dream == "veteran" else 5
    table = second_night("mimic chemist sleepwalker auditor marshal listener", dream=dream)
    assert table.night(protect=5, kill=victim).dead == [victim]


def test_poison_and_protection_last_one_night():
    table = second_night().night(kill=5, protect=5, poison=4).dusk()
    assert table.night(kill=4, protect=6).dead == []
    assert table.dusk().night(kill=5, protect=6).dead == [5]


def test_poison_ends_when_the_chemist_dies():
    table = second_night().night(poison=5, kill=2, protect=4)
    assert table.do(5, "shoot", 1).winner == "good"


@pytest.mark.parametrize(
    ("shooter", "target", "poison", "dead"),
    [(5, 1, 2, [1]), (5, 2, 2, []), (5, 1, 5, []), (4, 1, 2, []), (5, 1, 1, [1])],
)
def test_only_a_sober_marshal_kills_and_only_the_demon(shooter, target, poison, dead):
    table = Table().night(poison=poison).do(shooter, "shoot", target)
    assert table.dead == dead


def test_a_drunk_marshal_misses_and_everyone_has_one_shot():
    table = first_day("mimic chemist sleepwalker veteran coroner listener", dream="marshal")
    assert table.do(3, "shoot", 1).dead == []
    assert table.refusal(3, "shoot", 1) == "shot_spent"


@pytest.mark.parametrize(
    ("hands", "poison", "dead"),
    [((3, 4, 5), 2, [6]), ((3, 2, 5), 2, []), ((3, 2, 5), 3, [6])],
)
def test_the_orderlys_vote_needs_its_masters_unless_it_is_poisoned(hands, poison, dead):
    table = Table(ORDERLY).night(butler_choice=4, poison=poison)
    assert table.trial(5, 6, *hands).dusk().dead == dead


def test_a_dead_orderly_votes_freely():
    table = second_night(ORDERLY).night(butler_choice=4, kill=3)
    assert table.trial(5, 6, 3, 2, 5).dusk().dead == [3, 6]


def test_a_mimic_that_picks_itself_passes_to_a_minion_who_stops_poisoning():
    table = second_night().night(kill=1, protect=4, poison=5)
    assert (table.dead, table.view(2).secret.role) == ([1], Role.MIMIC)
    assert "You are the Mimic now" in table.log(2)
    assert "Mimic now" not in table.log(3)
    assert table.do(5, "shoot", 2).winner == "good"


def test_a_mimic_that_picks_itself_with_no_minion_left_loses():
    assert first_day().execute(2).night(kill=1, protect=4).winner == "good"


def test_the_understudy_comes_before_the_chemist():
    heirs = {
        second_night(TEN, seed=s).night(kill=1, poison=9).state.heirs[0].seat for s in range(6)
    }
    assert heirs == {3}


def test_the_understudy_succeeds_with_five_alive_and_kills_that_night():
    table = first_day("mimic understudy veteran marshal listener").execute(1)
    assert not table.winner
    assert table.night(kill=4).dead == [1, 4]


def test_the_understudy_succeeds_a_demon_that_is_shot():
    table = first_day(UNDERSTUDIED).do(5, "shoot", 1)
    assert (table.winner, table.view(2).secret.role) == (None, Role.MIMIC)


def test_the_understudy_does_not_succeed_with_four_alive_unless_the_mimic_picks_itself():
    roles = "mimic understudy veteran marshal listener"
    assert second_night(roles).night(kill=4).execute(1).winner == "good"
    assert second_night(roles).night(kill=4).dusk().night(kill=1).state.role(2) is Role.MIMIC


def test_a_poisoned_or_dead_understudy_does_not_succeed():
    assert Table(TEN).night(poison=3).execute(1).winner == "good"
    assert first_day(UNDERSTUDIED).execute(2).night(kill=4).execute(1).winner == "good"


def test_the_evil_meet_from_seven_seats():
    table = Table(bluffs="analyst auditor orderly")
    assert table.view(1).secret.team == table.view(2).secret.team == (1, 2)
    assert (len(table.view(1).secret.bluffs), table.view(2).secret.bluffs) == (3, ())
    assert Table(ORDERLY).view(1).secret.team == ()
