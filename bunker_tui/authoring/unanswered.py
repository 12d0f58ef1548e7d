"""Finds the lines of a playtest that got no answer, and writes them as answers to fill in."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import tomli_w

from bunker_tui.engine.action import OTHER, SAY, Action
from bunker_tui.files.toml import Table
from bunker_tui.storage.records import Entry, LineEntry, Turn

_WORDS_IN_AN_ID = 5
_ID_CHARACTERS = 40


class Unanswered(NamedTuple):
    line: str
    why: str
    """`no answer`, `misread` (the player corrected it) or `not understood`."""
    character: str | None = None
    subject: str | None = None


def unanswered_lines(entries: Iterable[Entry], world: Table) -> list[Unanswered]:
    """In the order typed, each once. `world` is the world's files as one document."""
    found: dict[str, Unanswered] = {}
    for each in _unanswered(list(entries), world.get("characters", {})):
        found.setdefault(each.line.casefold().strip(" .!?"), each)
    return list(found.values())


def _unanswered(entries: list[Entry], characters: Table) -> Iterator[Unanswered]:
    last_speech: Action | None = None
    for entry, following in zip(entries, [*entries[1:], None], strict=False):
        if isinstance(entry, LineEntry):
            led_nowhere = following is None or following.kind in ("line", "narration")
            if led_nowhere and entry.ask != "confirm" and not entry.follows:
                yield Unanswered(entry.typed, "not understood")
        elif isinstance(entry, Turn) and entry.ok and entry.action.verb == SAY:
            action = replace(
                entry.action, target=entry.action.target or _speaker(entry, characters)
            )
            if action.args.get("follow_up") == "correction" and last_speech and last_speech.words:
                yield Unanswered(last_speech.words, "misread", last_speech.target)
            elif action.words and _got_stock_reply(entry, characters):
                subject = action.args.get("subject") or action.second
                yield Unanswered(action.words, "no answer", action.target, subject)
            last_speech = action


def _speaker(turn: Turn, characters: Table) -> str | None:
    """Who replied, for speech that named no listener."""
    speakers = {told.speaker for told in turn.text}
    return next((name for name, each in characters.items() if each["name"] in speakers), None)


def _got_stock_reply(turn: Turn, characters: Table) -> bool:
    action = turn.action
    return action.args.get("follow_up") == "unknown" or (
        action.intent in (OTHER, None)
        and "answer" not in action.args
        and action.args.get("follow_up") in (None, "unsure")
        and action.second not in characters.get(action.target or "", {}).get("about", {})
        and not any(change.at[0] == "flags" for change in turn.changes)
    )


def as_answers(lines: Iterable[Unanswered], world: Table) -> str:
    """TOML that loads as part of the world. A line said to nobody is only a comment."""
    characters = world.get("characters", {})
    taken = {name for each in characters.values() for name in each.get("answers", ())}
    taken |= {name for table in ("intents", "points") for name in world.get(table, ())}
    blocks = []
    for line, why, character, subject in lines:
        if character not in characters:
            blocks.append(f"# {why.capitalize()}: {line}\n")
            continue
        taken.add(name := _new_id(line, taken))
        answer = {"say": f"{characters[character]['name']}: TODO"} | (
            {"subject": subject} if subject else {}
        )
        asked = tomli_w.dumps({"asked": line}).replace(" = ", " = [", 1).rstrip()
        note = "# The player said that this was misread.\n" if why == "misread" else ""
        blocks.append(
            f"{note}[characters.{character}.answers.{name}]\n{asked}]\n{tomli_w.dumps(answer)}"
        )
    return "\n".join(blocks)


def _new_id(line: str, taken: set[str]) -> str:
    words = re.findall(r"[a-z0-9]+", line.lower().replace("'", ""))[:_WORDS_IN_AN_ID]
    base = "_".join(words)[:_ID_CHARACTERS] or "answer"
    names = (f"{base}_{number}" if number > 1 else base for number in count(1))
    return next(name for name in names if name not in taken)
