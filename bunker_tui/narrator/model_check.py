"""Checks a model's reply against what the player has met and what the turn really did."""

import re
from collections.abc import Iterable

from bunker_tui.narrator.english import ENGLISH, figures_in, phrase_key, sentences_of
from bunker_tui.narrator.model_claims import OPENED, SHUT, Claim, claims

_NOT_SPEECH = re.compile(
    r"[{\[]\s*\"|\"\s*:\s*[\"\[{\d]|\{\s*\}|```|</?[a-z!][^<>]*>", re.IGNORECASE
)
_SHORTEST_ECHO = 5
"""In words. A shorter sentence may match one of the prompt's by chance."""
_FREE_FIGURES = {0, 1, 2}
"""As in "one moment" and "the two of us"."""


class ReplyCheck:
    """It matches words, and does not understand them."""

    def __init__(self, turn: str, situation: str) -> None:
        """`turn` is the authored text, and `situation` what the player knows besides."""
        self._met = phrase_key(f"{turn}\n{situation}")
        self._forbidden: list[str] = []
        self._prompt = ""
        self._made = list(claims(turn))
        self._standing = list(claims(situation))
        self._known: list[Claim] = []
        self._figures: set[float] = set(_FREE_FIGURES)
        self.allow_figures(f"{turn}\n{situation}")
        self._out_of_character = [p for p in ENGLISH["out_of_character"] if not mentions(turn, p)]

    def believe(self, brief: str) -> None:
        """Takes an author's brief as true, without counting its names as met."""
        self._standing += claims(brief)
        self.allow_figures(brief)

    def allow(self, knowledge: str) -> None:
        """Lets the speaker repeat what it knows, names included."""
        self._met += phrase_key(knowledge)
        self._known += claims(knowledge)
        self.allow_figures(knowledge)

    def allow_figures(self, text: str) -> None:
        for figure in figures_in(text):
            self._figures |= {figure, figure // 1}

    def keep_secret(self, phrases: Iterable[str]) -> None:
        """Forbids those that the author has not used in this turn."""
        self.forbid(phrase for phrase in phrases if phrase_key(phrase) not in self._met)

    def keep_unnamed(self, unmet: Iterable[str], mentioned: str) -> None:
        """Forbids the names that the story has not mentioned, in full or as in "the hatch"."""
        met = self._met + phrase_key(mentioned)
        for name in [name for name in unmet if phrase_key(name) not in met]:
            first, _, head = name.rpartition(" ")
            self.forbid([name] if first or not name.islower() else [])
            if phrase_key(head) not in met:
                self.forbid(f"{word} {head}" for word in ENGLISH["determiners"])

    def forbid(self, phrases: Iterable[str]) -> None:
        self._forbidden += [key for key in map(phrase_key, phrases) if key.strip()]

    def forbid_echo(self, prompt: str) -> None:
        """A sentence that only copies part of this text is no reply."""
        self._prompt += phrase_key(prompt)

    def passes(self, sentence: str) -> bool:
        return (
            not (_NOT_SPEECH.search(sentence) or self.spoils(sentence) or self._echoes(sentence))
            and not any(mentions(sentence, phrase) for phrase in self._out_of_character)
            and figures_in(sentence) <= self._figures
            and all(map(self._holds, claims(sentence)))
        )

    def spoils(self, text: str) -> bool:
        key = phrase_key(text)
        return any(phrase in key for phrase in self._forbidden)

    def spoiler_free(self, text: str) -> str:
        """The text without its sentences that hold something forbidden."""
        lines = (sentences_of(line) for line in text.split("\n"))
        return "\n".join(" ".join(s for s in line if not self.spoils(s)) for line in lines).strip()

    def _echoes(self, sentence: str) -> bool:
        key = phrase_key(sentence)
        return len(key.split()) >= _SHORTEST_ECHO and key in self._prompt and key not in self._met

    def _holds(self, claim: Claim) -> bool:
        if self._supports(claim) or self._is_known(claim):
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

    def _is_known(self, claim: Claim) -> bool:
        """Knowledge is long, so one word in common with it proves nothing."""
        return any(
            true.change == claim.change and len(true.about & claim.about) > 1
            for true in self._known
        )


def mentions(text: str, name: str) -> bool:
    return phrase_key(name) in phrase_key(text)
