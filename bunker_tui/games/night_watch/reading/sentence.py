"""The shape of a typed line: whom it names, whom it speaks to, and where it makes a second move."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise, takewhile

from bunker_tui.engine.vocabulary import Mention
from bunker_tui.games.night_watch.roles import EVIL, Role
from bunker_tui.games.night_watch.schema import WorldSchema

CHARACTER = "character"
ROLE = "role"

_PAUSE = re.compile(r"(?<=[.;!?,])\s+(?:(?:and|but|so|also)\s+)?|\s+(?:and|but|so)\s+", re.I)


def plain_words(line: str) -> list[str]:
    return re.findall(r"[\w']+", line.casefold().replace("’", "'"))


def asks(world: WorldSchema, line: str) -> bool:
    words = plain_words(line)
    return line.rstrip().endswith("?") or bool(words and words[0] in world.words["question"])


def hedges(world: WorldSchema, line: str) -> bool:
    """Whether the line wonders about a move rather than making it."""
    return asks(world, line) or not {*world.words["doubt"]}.isdisjoint(plain_words(line))


class Sentence:
    def __init__(self, world: WorldSchema, mentions: Sequence[Mention], line: str) -> None:
        self._world, self._line = world, line
        self._people = [each for each in mentions if each.noun.kind == CHARACTER]
        self.seats = _seats(self._people)
        roles = [each for each in mentions if each.noun.kind == ROLE]
        self.roles = list(dict.fromkeys(Role(each.noun.id) for each in roles))
        self.own_roles = [Role(each.noun.id) for each in roles if self._is_own(each)]
        """Those that follow "I'm the", with no "not" between."""
        self.question = asks(world, line)
        self.opens_as_question = asks(world, line.rstrip("? "))
        self._stand_ins = [(each, CHARACTER) for each in self._people] + [
            (each, world.words["bad" if Role(each.noun.id) in EVIL else "good"][0])
            for each in roles
        ]
        for mention in mentions:
            line = line[: mention.start] + " " * (mention.end - mention.start) + line[mention.end :]
        self.words = plain_words(line)
        """Without the names and roles."""

    def _is_own(self, role: Mention) -> bool:
        words = plain_words(self._line[: role.start])
        before = f" {' '.join(words[-4:])} "
        denied = any(word in self._world.words["negation"] for word in words[-2:])
        return not denied and any(f" {each} " in before for each in self._world.words["i_am"])

    def says(self, key: str) -> bool:
        return any(word in self.words for word in self._world.words[key])

    @property
    def to_the_room(self) -> bool:
        """As "everyone claim" is, and "everyone, I'm the Warden" is not."""
        if self.seats or self.roles or self.says("first_person") or not self.says("room"):
            return False
        # In "tell everyone" the room is told, and in "everyone tell" it is asked.
        words = self._world.words
        first = next(word for word in self.words if word in (*words["room"], *words["claim"]))
        return first in words["room"] or self.says("your")

    @property
    def denied_verdict(self) -> str | None:
        """`good` for "I don't think Dov is good". The readers often overlook such a "not"."""
        words, line = self._world.words, self._line
        for mention, stand_in in sorted(self._stand_ins, key=lambda each: -each[0].start):
            line = f"{line[: mention.start]} {stand_in} {line[mention.end :]}"
        sides = {word: side for side in ("good", "bad") for word in words[side]}
        bridging = {*words["is"], *words["bridge"], *sides, CHARACTER}
        clauses = [each for each in map(plain_words, _PAUSE.split(line)) if CHARACTER in each]
        for clause in clauses if len(clauses) == len(self.seats) == 1 else ():
            denials = [at for at, word in enumerate(clause) if word in words["negation"]]
            if len(denials) == 1:
                run = takewhile(bridging.__contains__, clause[denials[0] + 1 :])
                return next((sides[word] for word in [*run][::-1] if word in sides), None)
        return None

    @property
    def excepts(self) -> bool:
        """As "I trust everyone but Dov" does: what it says of the room is untrue of him."""
        named_aside = bool(self.seats) and not self.subjects
        return named_aside and self.says("room") and not self.says("negation")

    @property
    def lists_people(self) -> bool:
        """Whether only commas and "and" stand between the names, as when several are called on."""
        gaps = (self._line[a.end : b.start] for a, b in pairwise(self._people))
        joining = {*self._world.words["joining"]}
        return len(self.seats) > 1 and all({*plain_words(gap)} <= joining for gap in gaps)

    def denies(self, stems: Iterable[str]) -> bool:
        """As "I won't ever shoot" does, and "I don't trust him, so I shoot" does not."""
        stems, negations = tuple(stems), self._world.words["negation"]
        return any(
            word.startswith(stems) and any(before in negations for before in words[:at])
            for words in map(plain_words, _PAUSE.split(self._line))
            for at, word in enumerate(words)
        )

    @property
    def hailed(self) -> int | None:
        """Whom it is said to, as in "Dov, are you evil?"."""
        for mention in self._people:
            before, after = self._line[: mention.start].strip(), self._line[mention.end :].strip()
            opens = not before and after.startswith((",", ":"))
            if opens or (before.endswith(",") and not plain_words(after)):
                return int(mention.noun.id)
        return None

    @property
    def subjects(self) -> list[int]:
        """Whom it is about: not the one it sets aside ("not Dov"), nor the one it is said to."""
        aside = self._world.words["except"]
        meant = _seats(
            mention
            for mention in self._people
            if not any(word in aside for word in plain_words(self._line[: mention.start])[-1:])
        )
        hailed = None if self.says("you") else self.hailed
        return [seat for seat in meant if seat != hailed] or meant


def _seats(mentions: Iterable[Mention]) -> list[int]:
    return list(dict.fromkeys(int(mention.noun.id) for mention in mentions))


def first_move(world: WorldSchema, names: Sequence[str], line: str) -> tuple[str, str]:
    """Splits "I'm the Warden and Dov is lying". A claim and its findings stay together."""
    name = rf"\b(?:{_any_of(names)})\b"
    stance = rf"\b(?:{_any_of(world.words['stance'])})\b"
    verdict = rf"\b(?:{_any_of([*world.words['good'], *world.words['bad']])})\b"
    roles = _any_of([*(text.name for text in world.role.values()), *world.words["side"]])
    claim = rf"\b(?:{_any_of(world.words['i_am'])})\s+(?:\w+\s+){{0,2}}(?:{roles})\b"

    def has(pattern: str, text: str) -> bool:
        return bool(re.search(pattern, text.replace("’", "'"), re.I))

    def takes_sides(text: str) -> bool:
        return has(name, text) and has(stance, text)

    def judges(text: str) -> bool:
        return takes_sides(text) or (has(name, text) and has(verdict, text))

    for pause in _PAUSE.finditer(line):
        first, rest = line[: pause.start()], line[pause.end() :]
        clause, *later = _PAUSE.split(rest)
        hails = re.fullmatch(rf"{name},", clause, re.I) and asks(world, " ".join(later))
        if (has(claim, first) and (takes_sides(clause) or hails)) or (
            judges(first)
            and (takes_sides(first) or not (has(claim, first) or asks(world, first)))
            and (judges(clause) or has(claim, clause) or hails)
        ):
            return first.rstrip(","), rest
    pair = re.search(rf"({name})\s+and\s+({name})", line, re.I)
    if pair and has(stance, line) and not has(claim, line) and not asks(world, line):
        one, other = (line[: pair.start()] + each + line[pair.end() :] for each in pair.groups())
        return one, other
    return line, ""


def _any_of(phrases: Iterable[str]) -> str:
    return "|".join(map(re.escape, phrases))
