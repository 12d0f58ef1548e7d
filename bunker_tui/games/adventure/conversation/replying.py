"""Chooses what a character says in one turn, and remembers where the conversation stands."""

from typing import Any

from bunker_tui.engine.action import GO, OTHER, SAY, Action
from bunker_tui.games.adventure.conversation.answers import AnswerIndex
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.result import Narration, Result
from bunker_tui.games.adventure.schema import DerivedRule, FollowUps, Text, Variant
from bunker_tui.games.adventure.state import State
from bunker_tui.games.adventure.turn import Beat

# Turns that must pass before a character raises another subject.
_GAP_WHEN_INVITED = 2
_GAP_IN_PASSING = 6


class Exchange:
    """The talk of one accepted action. It decides wording and `Said`, and nothing else."""

    def __init__(
        self, queries: WorldQueries, index: AnswerIndex, state: State, action: Action
    ) -> None:
        self._queries = queries
        self._index = index
        self._state = state
        self._action = action
        self._follow_up = _follow_up(action)
        self.said = state.said
        self.concludes = False
        """Whether the turn completed an argument, or brought down a position."""
        self._is_at_a_loss = action.intent == OTHER and not (action.args or action.second)
        self._is_lull = action.verb in ("wait", "talk") or self._follow_up == "okay"

    def worded(self, beats: list[Beat]) -> list[Beat]:
        """The turn's beats, with the character's reply in place of the usual one."""
        first = beats[0]
        if self._action.verb == SAY:
            if _leaves_reply_open(first.result, self._action):
                lines = self._reply(first.result)
                beats = [first._replace(result=first.result._replace(lines=lines)), *beats[1:]]
            else:
                self._turn_to(self._spoken_cue(), speaker=self._action.target)
        elif self._action.target in self._queries.things and self._action.verb != GO:
            self._turn_to(self._action.target, question=self.said.question)
        elif beats[-1].after.room != self._state.room:
            self.said = self.said._replace(question=None, speaker=None)
        rules = [beat.result.rule for beat in beats if beat.result.rule]
        if cues := [rule.id for rule in rules if rule.id and rule.say]:
            self.said = self.said._replace(cues=(*dict.fromkeys([*self.said.cues, *cues]),))
        self.concludes = any(isinstance(rule, DerivedRule) and rule.concludes for rule in rules)
        if self.concludes:
            beats = [_without_grant(beat) for beat in beats]
        return beats

    def raised(self, beats: list[Beat]) -> Narration | None:
        """A subject of a listener's own, if the turn leaves room for one."""
        if not (self._is_lull or self._is_at_a_loss or self._action.verb == "look"):
            return None
        after = beats[-1].after._replace(said=self.said)
        gap = _GAP_WHEN_INVITED if self._is_lull else _GAP_IN_PASSING
        if (
            after.over
            or after.turn - self.said.raised_at < gap
            or (self.said.question and not self._is_lull)
            or any(beat.result.rule and beat.result.rule.say for beat in beats)
            or (name := self._index.to_raise(after)) is None
        ):
            return None
        self._state = after
        self.said = self.said._replace(raised_at=after.turn)
        return self._answer(name)

    def _reply(self, usual: Result) -> tuple[Narration, ...]:
        action, speaker = self._action, str(self._action.target)
        character = self._queries.characters[speaker]
        name, subject = str(action.args.get("answer")), str(action.args.get("subject"))
        line = None
        if name in character.answers and self._queries.holds(
            character.answers[name].when, self._state
        ):
            line = self._answer(name)
        elif subject in character.unknown:
            line = self._fresh(f"{speaker} unknown {subject}", character.unknown[subject])
            self._turn_to(subject, speaker=speaker)
        if line is None and self._follow_up:
            line = self._lean(speaker, character.follow_ups)
        if line is not None:
            return (line,)
        self._turn_to(self._spoken_cue(), speaker=speaker)
        if character.follow_ups.again and (action.intent != OTHER or action.second):
            return tuple(self._once(each.key, each.text, speaker) or each for each in usual.lines)
        return usual.lines

    def _lean(self, speaker: str, stock: FollowUps) -> Narration | None:
        """The reply to a line that leans on the last one."""
        kind, said = self._follow_up, self.said
        name = said.answer if self._index.speakers.get(said.answer or "") == speaker else None
        line = self._press(name, speaker, stock) if name else None
        character = self._queries.characters[speaker]
        if not name and kind in ("more", "why"):
            cue = said.cues[0] if said.cues else ""
            for table, texts in (("more", character.more), ("about", character.about)):
                line = line or self._fresh(f"{speaker} {table} {cue}", texts.get(cue, ()))
        if kind == "unknown":
            self._turn_to(None, speaker=speaker, topic=said.topic, question=said.question)
        elif kind in ("yes", "no", "correction"):
            self.said = self.said._replace(question=None)
        # A lead-in is no reply by itself.
        text: Text = stock.unsure if kind == "pardon" else getattr(stock, kind)
        has_text = self._queries.variant(text, self._state) is not None
        return line or (Narration(f"{speaker} follow-up {kind}", text) if has_text else None)

    def _press(self, name: str, speaker: str, stock: FollowUps) -> Narration | None:
        answer, kind = self._index.answers[name], self._follow_up
        if kind == "pardon":
            return self._once(name, answer.say, speaker, stock.pardon)
        fields = {"more": ("more", "why"), "why": ("why", "more"), "doubt": ("doubt",)}
        for field in fields.get(kind, ()):
            if line := self._fresh(f"{name} {field}", getattr(answer, field)):
                return line
        ahead = self._index.next_untold(answer, self._state) if kind == "more" else None
        return self._answer(ahead) if ahead else None

    def _answer(self, name: str) -> Narration | None:
        answer, speaker = self._index.answers[name], self._index.speakers[name]
        line = self._once(name, answer.say, speaker)
        if line is not None:
            self.said = self.said._replace(
                told={name: 1, **self.said.told},
                answer=name,
                cues=(name,) if answer.intent == OTHER else (name, answer.intent),
                topic=answer.subject or (self.said.topic if answer.after else None),
                question=name if answer.ask else None,
                speaker=speaker,
            )
        return line

    def _turn_to(self, cue: str | None, **kept: Any) -> None:
        """Moves the conversation on to an intent, a thing or a subject."""
        is_subject = cue in self._queries.objects or cue in self._queries.adventure.subjects
        context = {"topic": cue if is_subject else None, "question": None, **kept}
        self.said = self.said._replace(answer=None, cues=(cue,) if cue else (), **context)

    def _spoken_cue(self) -> str | None:
        action = self._action
        return action.second or (None if action.intent == OTHER else action.intent)

    def _fresh(self, key: str, text: Text) -> Narration | None:
        """A wording of a text that has not been said yet."""
        wordings, key = self._wordings(key, text)
        times = self.said.told.get(key, 0)
        return self._say(key, wordings[times]) if times < len(wordings) else None

    def _once(self, key: str, text: Text, speaker: str, lead_ins: Text = ()) -> Narration | None:
        """A new wording, or else an old one that is owned to be old."""
        if not lead_ins and (line := self._fresh(key, text)):
            return line
        wordings, key = self._wordings(key, text)
        if not wordings:
            return None
        character = self._queries.characters[speaker]
        wording = wordings[(self.said.told.get(key, 0) - bool(lead_ins)) % len(wordings)]
        leads, lead_key = self._wordings(f"{speaker} again", lead_ins or character.follow_ups.again)
        if leads:
            lead = leads[self.said.told.get(lead_key, 0) % len(leads)]
            self._count(lead_key)
            wording = wording.replace(f"{character.name}:", f"{character.name}: {lead}", 1)
        return self._say(key, wording)

    def _wordings(self, key: str, text: Text) -> tuple[tuple[str, ...], str]:
        """Those that hold now, and the key under which their use is counted."""
        index = self._queries.variant(text, self._state)
        if index is None:
            return (), key
        return text[index].text, f"{key} {index}" if len(text) > 1 else key

    def _say(self, key: str, wording: str) -> Narration:
        self._count(key)
        return Narration(key, (Variant.model_construct(text=(wording,)),))

    def _count(self, key: str) -> None:
        told = self.said.told
        self.said = self.said._replace(told={**told, key: told.get(key, 0) + 1})


def _follow_up(action: Action) -> str:
    """The way in which a line leans on the last reply, as a key of FollowUps, or empty."""
    kind = str(action.args.get("follow_up", ""))
    return kind if kind and kind in FollowUps.model_fields and kind != "again" else ""


def _leaves_reply_open(result: Result, action: Action) -> bool:
    """Whether no rule decided the turn, but for one that only words a reply to the intent."""
    rule = result.rule
    if rule is None:
        return True
    only_replies = not (result.changes or rule.ask) and all(on.intent for on in rule.on)
    return only_replies and ("answer" in action.args or "follow_up" in action.args)


def _without_grant(beat: Beat) -> Beat:
    rule = beat.result.rule
    if isinstance(rule, DerivedRule) and rule.grants:
        return beat._replace(result=beat.result._replace(lines=()))
    return beat
