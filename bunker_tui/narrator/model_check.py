"""Checks a model's sentence against what the player has met and what the turn really did."""

from collections.abc import Iterable

from bunker_tui.narrator.model_claims import (
    OPENED,
    SENTENCE_END,
    SHUT,
    Claim,
    claims,
    singular,
    words_of,
)

_ARTICLES = ("the", "a", "an", "that")


class Check:
    def __init__(self, turn: str, known: str) -> None:
        """`turn` is the authored text, and `known` what holds besides."""
        self._met = f"{_key(turn)}|{_key(known)}"
        self._forbidden: list[str] = []
        self._made = list(claims(turn))
        self._standing = list(claims(known))

    def believe(self, text: str) -> None:
        """Takes an author's notes for a model as true, without counting their names as met."""
        self._standing += claims(text)

    def keep_secret(self, phrases: Iterable[str]) -> None:
        self.forbid(phrase for phrase in phrases if _key(phrase) not in self._met)

    def keep_unnamed(self, unmet: Iterable[str], mentioned: str) -> None:
        """Forbids those that the story has not mentioned, in full or as in "the hatch"."""
        met = f"{self._met}|{_key(mentioned)}"
        for name in [name for name in unmet if _key(name) not in met]:
            head = name.rpartition(" ")[2]
            short = () if _key(head) in met else (f"{article} {head}" for article in _ARTICLES)
            self.forbid([name, *short])

    def forbid(self, phrases: Iterable[str]) -> None:
        self._forbidden += [key for key in map(_key, phrases) if key.strip()]

    def passes(self, sentence: str) -> bool:
        return not self.spoils(sentence) and all(map(self._holds, claims(sentence)))

    def spoils(self, text: str) -> bool:
        key = _key(text)
        return any(phrase in key for phrase in self._forbidden)

    def spoiler_free(self, text: str) -> str:
        """The text without its sentences that name something unmet."""
        return "\n".join(
            " ".join(each for each in SENTENCE_END.split(line) if not self.spoils(each))
            for line in text.split("\n")
        ).strip()

    def _holds(self, claim: Claim) -> bool:
        if self._supports(claim):
            return True
        opposite = claim._replace(change=OPENED, promised=False)
        return claim.change == SHUT and not self._supports(opposite)

    def _supports(self, claim: Claim) -> bool:
        """A claim that names nothing can only be about this turn."""
        return any(
            true.change == claim.change
            and (claim.promised or not true.promised)
            and (true.about & claim.about or not claim.about)
            for true in (*self._made, *(self._standing if claim.about else ()))
        )


def mentions(text: str, name: str) -> bool:
    return _key(name) in _key(text)


def _key(text: str) -> str:
    """Equal for the same words in any case, number, accent or punctuation."""
    return f" {' '.join(map(singular, words_of(text)))} "
