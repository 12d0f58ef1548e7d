"""The fourteen roles and the moves of the game. Their names and texts belong to the world."""

from collections.abc import Container
from enum import StrEnum


class Role(StrEnum):
    """In night order."""

    CHEMIST = "chemist"
    WARDEN = "warden"
    MIMIC = "mimic"
    ARCHIVIST = "archivist"
    AUDITOR = "auditor"
    QUARTERMASTER = "quartermaster"
    LISTENER = "listener"
    ANALYST = "analyst"
    CORONER = "coroner"
    ORDERLY = "orderly"
    MARSHAL = "marshal"
    VETERAN = "veteran"
    SLEEPWALKER = "sleepwalker"
    UNDERSTUDY = "understudy"


class Side(StrEnum):
    GOOD = "good"
    EVIL = "evil"


class MoveType(StrEnum):
    REGISTER = "register"
    POISON = "poison"
    PROTECT = "protect"
    KILL = "kill"
    INSPECT = "inspect"
    SERVE = "butler_choice"
    SLEEP = "sleep"
    CLAIM = "claim"
    HEDGE = "claim_one_of"
    """A claim to hold one of two or three roles."""
    CONFESS = "confess"
    ACCUSE = "accuse"
    ONE_OF = "one_of"
    """An argument that one of two or three players is evil."""
    PROPOSE = "propose"
    AGREE = "agree"
    DISAGREE = "disagree"
    WHISPER = "whisper"
    """All that the table sees of a whispered statement."""
    TRUST = "trust"
    ASK = "ask"
    DEFEND = "defend"
    WITHHOLD = "withhold"
    SAY = "say"
    LISTEN = "listen"
    """Lets a remark go unanswered, without giving up the floor."""
    PASS = "pass"
    SHOOT = "shoot"
    NOMINATE = "nominate"
    VOTE = "vote"
    ABSTAIN = "abstain"
    NOTE = "note"
    THINK = "think"
    RECALL = "recall"


OUTSIDERS = (Role.ORDERLY, Role.SLEEPWALKER)
MINIONS = (Role.CHEMIST, Role.UNDERSTUDY)
EVIL = (*MINIONS, Role.MIMIC)
GOOD = tuple(role for role in Role if role not in EVIL)
TOWNSFOLK = tuple(role for role in GOOD if role not in OUTSIDERS)
INFORMED = (
    Role.ARCHIVIST,
    Role.AUDITOR,
    Role.QUARTERMASTER,
    Role.LISTENER,
    Role.ANALYST,
    Role.CORONER,
)
"""The roles that learn something about who is who."""
CLASSES = {
    "townsfolk": TOWNSFOLK,
    "outsider": OUTSIDERS,
    "minion": MINIONS,
    "demon": (Role.MIMIC,),
}
CLASS_OF = {role: name for name, roles in CLASSES.items() for role in roles}

COUNTS = {
    5: (3, 0, 1, 1),
    6: (3, 1, 1, 1),
    7: (5, 0, 1, 1),
    8: (5, 1, 1, 1),
    9: (5, 2, 1, 1),
    10: (7, 0, 2, 1),
}
"""For each number of seats, how many of each class are dealt."""

EVIL_MEET_FROM = 7
UNDERSTUDY_NEEDS = 5

NIGHT_VERBS = {
    Role.CHEMIST: MoveType.POISON,
    Role.WARDEN: MoveType.PROTECT,
    Role.MIMIC: MoveType.KILL,
    Role.ANALYST: MoveType.INSPECT,
    Role.ORDERLY: MoveType.SERVE,
}
CLAIMS = (MoveType.CLAIM, MoveType.HEDGE, MoveType.CONFESS)
OPINIONS = (MoveType.ACCUSE, MoveType.TRUST, MoveType.ONE_OF)
REPLIES = (MoveType.AGREE, MoveType.DISAGREE)
STATEMENTS = frozenset(
    {*CLAIMS, *OPINIONS, *REPLIES, MoveType.ASK, MoveType.PROPOSE}
    | {MoveType.DEFEND, MoveType.WITHHOLD, MoveType.SAY, MoveType.WHISPER}
)
REMARKS = STATEMENTS | {MoveType.SHOOT, MoveType.NOMINATE}
"""All that the board keeps of a day, but for its votes."""
ASIDES = (MoveType.NOTE, MoveType.THINK, MoveType.RECALL)
"""Private, and never waited for."""

_FIRST_NIGHT = (Role.ARCHIVIST, Role.AUDITOR, Role.QUARTERMASTER)
_LATER_NIGHTS = (Role.WARDEN, Role.MIMIC, Role.CORONER)
_EVERY_NIGHT = (Role.CHEMIST, Role.LISTENER, Role.ANALYST, Role.ORDERLY)


def wakes(role: Role | None, night: int) -> bool:
    return role in _EVERY_NIGHT or role in (_LATER_NIGHTS if night else _FIRST_NIGHT)


def night_verb(role: Role | None, night: int) -> MoveType:
    """Everyone alive is asked for something, so that being asked tells nothing."""
    return NIGHT_VERBS.get(role, MoveType.SLEEP) if role and wakes(role, night) else MoveType.SLEEP


def claimable(seats: int) -> tuple[Role, ...]:
    """The roles that a good player could have been told, in a game of this size."""
    return (*TOWNSFOLK, Role.ORDERLY) if COUNTS[seats][1] else TOWNSFOLK


def side_of(role: Role | None) -> Side:
    return Side.EVIL if role in EVIL else Side.GOOD


def in_order(roles: Container[Role | None]) -> tuple[Role, ...]:
    """In night order, so that the order in which they were named is no clue."""
    return tuple(role for role in Role if role in roles)
