"""Changing a secret that a seat doesn't know changes nothing that it is shown."""

import pytest

from bunker_tui.engine.hashing import view_hash
from tests.games.night_watch.table import Table, world

ROLES = "mimic chemist warden veteran marshal listener coroner"


def shown(table, seat):
    view, presenter = table.view(seat), world().presenter
    return (
        view,
        view_hash(view),
        table.log(seat),
        table.rules.legal(view),
        presenter.briefing(view),
        presenter.panels(view),
        presenter.menu(view),
        presenter.invitation(view),
        (table.bot(seat), presenter.hint(view)) if seat in table.waiting else None,
    )


def two_days(table, seat, **night):
    """The same public events, with what the seat is shown at each stage."""
    yield shown(table, seat)
    yield shown(table.night(), seat)
    table.do(1, "claim", "auditor").do(2, "accuse", 1).do(4, "shoot", 6).do(seat, "think")
    for subject in ("notes", "roles", "circle", "tally", "mimic", "1"):
        table.do(seat, "recall", subject)
    yield shown(table.trial(2, 6, 1, 2, 3), seat)
    yield shown(table.dusk(), seat)
    yield shown(table.night(**{"kill": 7, "protect": 4} | night), seat)


@pytest.mark.parametrize(
    "other",
    [
        {"roles": "chemist mimic warden veteran marshal listener coroner"},
        {"roles": "warden listener mimic veteran marshal understudy analyst"},
        {"roles": ROLES, "decoy": 5, "bluffs": "analyst auditor archivist", "seed": 99},
    ],
)
def test_other_seats_roles_change_nothing(other):
    assert list(two_days(Table(ROLES), 5)) == list(two_days(Table(**other), 5))


def test_being_poisoned_or_protected_changes_nothing():
    assert list(two_days(Table(), 5)) == list(two_days(Table(), 5, poison=5, protect=5))


def test_the_sleepwalker_is_shown_what_the_real_role_would_be():
    real = Table("mimic chemist warden veteran marshal listener coroner orderly")
    drunk = Table(
        "mimic chemist warden veteran sleepwalker listener coroner auditor", dream="marshal"
    )
    assert list(two_days(real, 5)) == list(two_days(drunk, 5))


def test_a_raised_hand_does_not_show_whose_vote_counted():
    one = Table("mimic chemist orderly veteran marshal listener coroner warden")
    other = Table("mimic chemist warden veteran marshal listener coroner orderly")
    assert list(two_days(one, 5)) == list(two_days(other, 5))


def test_a_minion_is_not_shown_the_demons_bluffs_or_good_roles():
    other = Table("mimic chemist warden marshal veteran coroner listener", bluffs="analyst")
    assert list(two_days(Table(), 2)) == list(two_days(other, 2))


def test_the_comparison_can_fail():
    other = Table("mimic chemist warden veteran analyst listener coroner")
    assert shown(Table(), 5) != shown(other, 5)


def test_a_night_without_a_death_does_not_say_why():
    nights = [{"kill": 4}, {"kill": 6, "protect": 6}, {"kill": 6, "poison": 1}]
    first, *rest = [shown(Table().night().dusk().night(**night), 5) for night in nights]
    assert rest == [first, first]


def test_every_living_seat_is_asked_at_night():
    assert Table().waiting == [1, 2, 3, 4, 5, 6, 7]


def test_others_refusals_notes_and_sealed_votes_are_not_seen():
    busy, quiet = Table(), Table()
    busy.refusal(1, "kill", 5)
    busy.do(2, "note", text="seat 5 next").do(2, "think")
    for table, verb in ((busy, "vote"), (quiet, "abstain")):
        table.night().do(1, "nominate", 6).do(6, "pass").do(2, verb)
    assert shown(busy, 5) == shown(quiet, 5)
    assert busy.view(2).notes == ("seat 5 next",)


def test_the_end_reveals_every_night_to_everyone():
    table = Table().night(poison=4).dusk().night(poison=4, protect=6, kill=4)
    assert "Chemist" not in table.log(5)
    log = table.execute(1).log(5)
    assert log.count("Brannock the Chemist poisoned Dov the Veteran.") == 2
    assert "Arden the Mimic killed Dov the Veteran." in log


def test_what_was_whispered_changes_nothing_for_the_others():
    def after(verb, target, **args):
        table = Table().night().do(2, verb, target, whisper=1, **args)
        return shown(table.do(1, "say", whisper=2).do(2, "accuse", 6).do(1, "claim", "warden"), 5)

    assert after("propose", 5, plan="kill") == after("claim", "warden") == after("accuse", 6)
