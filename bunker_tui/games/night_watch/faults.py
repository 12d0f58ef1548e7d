"""What can be wrong with a world of hidden roles that fits its schema."""

from collections.abc import Iterator, Sequence

from bunker_tui.files.schema import Fault
from bunker_tui.games.night_watch.board import Why
from bunker_tui.games.night_watch.roles import NIGHT_VERBS, MoveType, Role
from bunker_tui.games.night_watch.schema import WorldSchema
from bunker_tui.games.night_watch.state import Result

_FINDINGS = {Role.QUARTERMASTER: 3, Role.LISTENER: 3, Role.ANALYST: 2} | dict.fromkeys(
    (Role.ARCHIVIST, Role.AUDITOR, Role.CORONER, Role.WARDEN, Role.ORDERLY), 1
)
_NEEDED = {
    "voice": """claim more repeat recant accuse trust defend withhold say nominate vote abstain
        shoot ask_role ask_suspect ask_opinion ask_why ask_role_of_several ask_suspect_of_several
        ask_why_of_several""",
    "tell": """opening register registered first_night role goal_good goal_evil minions demon fellow
        strangers bluffs night sleep choose heir watched_heir dawn_death dawn_first dawn_quiet dead
        died teach_day teach_evil teach_invent nominations teach_nominations last_day teach_defence
        vote teach_vote hands no_hands ghosts condemned tied short behind unserved hit miss executed
        spared uncounted quiet good_wins evil_wins evil_outlasts reveal won lost noted suspect
        table_view suggestion too_early chose hint_register hint_night hint_talk hint_nominate
        hint_defence hint_vote vote_to_beat vote_after_tie talk_ending talk_ended""",
    "reason": f"{' '.join(Why)} own_rival own_accused own_vouched defend_cleared defend_worse",
    "refusal": """over unknown_verb no_such_seat no_such_role needs_one needs_two not_your_turn
        during_register during_night during_defence during_vote no_nominee not_by_day must_choose
        not_your_ability nothing_to_answer talked_out ghost_vote_spent dead_nominator dead_shooter
        second_nomination shot_spent not_yourself target_dead already_nominated wrong_nominee
        impossible_finding name_too_long name_is_number name_taken notes_full empty_note""",
    "labels": """confirm taken safe claimed_by unclaimed claims_to_be no_claim me themself
        death_night death_execution death_shot no_deaths menu_truth
        registration first_night night day good_wins evil_wins good evil townsfolk outsider
        minion demon townsfolk_heading outsider_heading minion_heading demon_heading counts you
        myself yourself my whose last_night on_first_night on_night ghost seat circle notes claims
        tally roles own_role role_note was_role watching no_role team bluffs victim claimed
        ghost_vote dead condemned no_claims changed no_votes needed hearing for_dusk ballot shot
        invite_register invite_night invite_sleep invite_talk invite_ask invite_accuse
        invite_nominate invite_defence invite_vote invite_wait invite_over menu_bluff menu_invent
        menu_ask_role menu_ask_suspect menu_accuse menu_trust menu_nominate menu_shoot menu_inspect
        seat_is seat_alive seat_dead claim_fact cast result unfinished wins lengths days by_role
        how_ended by_execution by_shot by_night by_numbers by_quiet""",
    "moves": f"""{" ".join(MoveType)} truth report ask_role ask_suspect ask_opinion ask_why end_day
        rest""",
    "chronicle": f"""{" ".join(Result)} shot_dead self holder dreamer finding false_finding heir
        decoy nothing ballot void died no_death no_execution awaited stood_in""",
    "remarks": """claim report accuse trust defend withhold say ask_role ask_suspect ask_opinion
        ask_why nominate""",
    "intent": """claim report share accuse trust defend withhold ask_role ask_suspect ask_opinion
        ask_why nominate vote abstain pass shoot choose think explain recap other""",
    "words": """self yes no none one two only seat joining introduction claim nominate shoot
        greeting start question negation doubt except you anyone stance rule your against
        i_am side is room first_person content courtesy good bad bridge guess""",
    "subject": "notes roles tally claims deaths circle rules",
}


def faults(world: WorldSchema) -> Iterator[Fault]:
    """The wordings that the game would look for in vain."""
    needed: dict[str, Sequence[str]] = {table: keys.split() for table, keys in _NEEDED.items()}
    needed |= {"role": list(Role), "command": [MoveType.NOTE, MoveType.SAY, *NIGHT_VERBS.values()]}
    for table, keys in needed.items():
        for key in keys:
            if key not in getattr(world, table):
                yield (table, str(key)), f'This key is needed. Add "{key}".'
    for role, text in world.role.items():
        if len(text.finding) < _FINDINGS.get(role, 0):
            yield ("role", role.value, "finding"), f"This role needs {_FINDINGS[role]} of these."
        if role in NIGHT_VERBS and not text.prompt:
            yield ("role", role.value, "prompt"), 'This key is needed. Add "prompt".'
