"""The shape of a typed line: whom it names, whom it speaks to, and where it makes a second move."""

import re
from collections.abc import Iterable, Sequence

from bunker_tui.engine.vocabulary import Mention
from bunker_tui.games.hidden_roles.roles import Role
from bunker_tui.games.hidden_roles.script import Script

CHARACTER = "character"
ROLE = "role"

_PAUSE = re.compile(r"(?<=[.;!?,])\s+(?:(?:and|but|so|also)\s+)?|\s+(?:and|but|so)\s+", re.I)


def plain_words(line: str) -> list[str]:
    return re.findall(r"[\w']+", line.casefold().replace("’", "'"))


def asks(script: Script, line: str) -> bool:
    words = plain_words(line)
    return line.rstrip().endswith("?") or bool(words and words[0] in script.words["question"])


def hedges(script: Script, line: str) -> bool:
    """Whether the line wonders about a move rather than making it."""
    return asks(script, line) or not {*script.words["doubt"]}.isdisjoint(plain_words(line))


class Sentence:
    def __init__(self, script: Script, mentions: Sequence[Mention], line: str) -> None:
        self._script, self._line = script, line
        self._people = [each for each in mentions if each.noun.kind == CHARACTER]
        self.seats = _seats(self._people)
        roles = [each for each in mentions if each.noun.kind == ROLE]
        self.roles = list(dict.fromkeys(Role(each.noun.id) for each in roles))
        self.own_roles = [Role(each.noun.id) for each in roles if self._is_own(each)]
        """Those that follow "I'm the", with no "not" between."""
        self.question = asks(script, line)
        for mention in mentions:
            line = line[: mention.start] + " " * (mention.end - mention.start) + line[mention.end :]
        self.words = plain_words(line)
        """Without the names and roles."""

    def _is_own(self, role: Mention) -> bool:
        words = plain_words(self._line[: role.start])
        before = f" {' '.join(words[-4:])} "
        denied = any(word in self._script.words["negation"] for word in words[-2:])
        return not denied and any(f" {each} " in before for each in self._script.words["i_am"])

    def says(self, key: str) -> bool:
        return any(word in self.words for word in self._script.words[key])

    def denies(self, stems: Iterable[str]) -> bool:
        """As "I won't ever shoot" does, and "I don't trust him, so I shoot" does not."""
        stems, negations = tuple(stems), self._script.words["negation"]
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
        aside = self._script.words["except"]
        meant = _seats(
            mention
            for mention in self._people
            if not any(word in aside for word in plain_words(self._line[: mention.start])[-1:])
        )
        hailed = None if self.says("you") else self.hailed
        return [seat for seat in meant if seat != hailed] or meant


def _seats(mentions: Iterable[Mention]) -> list[int]:
    return list(dict.fromkeys(int(mention.noun.id) for mention in mentions))


def first_move(script: Script, names: Sequence[str], line: str) -> tuple[str, str]:
    """Splits "I'm the Warden and Dov is lying". A claim and its findings stay together."""
    name = rf"\b(?:{_any_of(names)})\b"
    stance = rf"\b(?:{_any_of(script.words['stance'])})\b"
    roles = _any_of([*(text.name for text in script.role.values()), *script.words["side"]])
    claim = rf"\b(?:{_any_of(script.words['i_am'])})\s+(?:\w+\s+){{0,2}}(?:{roles})\b"

    def has(pattern: str, text: str) -> bool:
        return bool(re.search(pattern, text.replace("’", "'"), re.I))

    def takes_sides(text: str) -> bool:
        return has(name, text) and has(stance, text)

    for pause in _PAUSE.finditer(line):
        first, rest = line[: pause.start()], line[pause.end() :]
        clause, *later = _PAUSE.split(rest)
        hails = re.fullmatch(rf"{name},", clause, re.I) and asks(script, " ".join(later))
        if (has(claim, first) and (takes_sides(clause) or hails)) or (
            takes_sides(first) and (takes_sides(clause) or has(claim, clause) or hails)
        ):
            return first.rstrip(","), rest
    pair = re.search(rf"({name})\s+and\s+({name})", line, re.I)
    if pair and has(stance, line) and not has(claim, line) and not asks(script, line):
        one, other = (line[: pair.start()] + each + line[pair.end() :] for each in pair.groups())
        return one, other
    return line, ""


def _any_of(phrases: Iterable[str]) -> str:
    return "|".join(map(re.escape, phrases))
