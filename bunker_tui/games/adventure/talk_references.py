"""Finds the faults in a world's answers, subjects, arguments and options."""

from bunker_tui.files.schema import Key
from bunker_tui.games.adventure import schema
from bunker_tui.games.adventure.conversation.answers import replies_to
from bunker_tui.games.adventure.conversation.arguments import concluding_rules
from bunker_tui.games.adventure.known_ids import KnownIds


class ConversationReferences(KnownIds):
    def _conversation(self) -> None:
        a, known = self._adventure, self._known
        known["subject of talk"] = {*known["subject"], *a.subjects}
        known["answer, intent, thing or rule"] = {
            *known["answer"],
            *known["intent"],
            *a.things,
            *a.positions,
            *(rule.id for rule in a.rule if rule.id),
        }
        self._text(("story", "goal"), a.story.goal)
        self._talk()
        for name, subject in a.subjects.items():
            if not subject.names and name not in known["subject"]:
                self._fault(("subjects", name), 'A subject needs "names".')
        for name, point in a.points.items():
            self._point(("points", name), name, point)
        for name, argument in a.arguments.items():
            self._argument(("arguments", name), name, argument)
        for name, position in a.positions.items():
            self._position(("positions", name), position)
        for name, option in a.options.items():
            known[f"value of {name}"] = option.values
            self._need(f"value of {name}", ("options", name, "offers"), option.offers)
            for value, flags in option.values.items():
                self._need("flag", ("options", name, "values", value), flags)
        for name, ending in a.endings.items():
            for flag, when in ending.carries.items():
                self._condition(("endings", name, "carries", flag), when, wording=True)

    def _talk(self) -> None:
        speakers: dict[str, str] = {}
        for speaker, character in self._adventure.characters.items():
            key: Key = ("characters", speaker)
            self._texts("subject of talk", (*key, "unknown"), character.unknown)
            for name, fact in character.facts.items():
                self._text((*key, "facts", name), fact)
            for kind, text in character.follow_ups:
                self._text((*key, "follow_ups", kind), text)
            self._known[f"answer of {speaker}"] = character.answers
            answers = character.answers.values()
            named = {name for a in answers if a.ask for name in replies_to(a.ask)}
            named.update(name for answer in answers for name in answer.leads_to)
            for name, answer in character.answers.items():
                at = (*key, "answers", name)
                self._answer(at, speaker, answer)
                if speakers.setdefault(name, speaker) != speaker:
                    self._fault(at, f'"{speakers[name]}" has an answer of this id. Rename one.')
                if name in self._known["intent"]:
                    self._fault(at, "An intent or a point has this id too. Rename one.")
                if not (answer.asked or name in named or answer.raised is not None):
                    self._fault(at, 'Nothing leads to this answer. It needs "asked".')
        self._known["answer or intent"] = {*speakers, *self._known["intent"]}
        for name, intent in self._adventure.intents.items():
            self._need("answer or intent", ("intents", name, "opposite"), intent.opposite or None)

    def _answer(self, key: Key, speaker: str, answer: schema.Answer) -> None:
        for field in ("say", "more", "why", "doubt"):
            self._text((*key, field), getattr(answer, field))
        self._condition((*key, "when"), answer.when, wording=True)
        self._condition((*key, "raised"), answer.raised, wording=True)
        self._need("subject of talk", (*key, "subject"), answer.subject)
        self._need("intent", (*key, "intent"), answer.intent)
        self._need("answer, intent, thing or rule", (*key, "after"), answer.after)
        self._need(f"answer of {speaker}", (*key, "leads_to"), answer.leads_to)
        if answer.ask:
            self._need(f"answer of {speaker}", (*key, "ask"), replies_to(answer.ask))

    def _point(self, key: Key, name: str, point: schema.Point) -> None:
        self._need("character", (*key, "to"), point.to)
        self._triggers((*key, "also_on"), point.also_on)
        self._condition((*key, "when"), point.when)
        self._condition((*key, "evidence"), point.evidence)
        for number, variant in enumerate(point.objection):
            self._condition((*key, "objection", number, "when"), variant.when)
        for field in ("early", "unproven", "caught", "grant", "again"):
            self._text((*key, field), getattr(point, field))
        self._need("point", (*key, "met_by"), point.met_by)
        self._need("point", (*key, "contradicts"), point.contradicts)
        self._need("counter", (*key, "reset"), point.reset)
        self._need("character", (*key, "trust"), point.trust)
        for pair in (("evidence", "unproven"), ("objection", "met_by"), ("contradicts", "caught")):
            if sum(bool(getattr(point, field)) for field in pair) == 1:
                self._fault(key, 'A point needs both "{}" and "{}", or neither.'.format(*pair))
        if name in self._adventure.intents:
            self._fault(key, "An intent has this id too. Rename one.")

    def _argument(self, key: Key, name: str, argument: schema.Argument) -> None:
        self._need("intent", key, name)
        self._condition((*key, "when"), argument.when)
        for points in argument.parts:
            self._need("point", (*key, "parts"), points)
        if name in self._adventure.intents and not concluding_rules(name, self._adventure.rule):
            advice = f'Add a rule with on = {{ intent = "{name}" }} that changes something.'
            self._fault(key, f"Nothing comes of this argument. {advice}")

    def _position(self, key: Key, position: schema.Position) -> None:
        self._condition((*key, "when"), position.when)
        self._text((*key, "yields"), position.yields)
        self._need("flag", (*key, "set"), position.set)
        self._moves((*key, "move"), position.move)
        self._condition((*key, "falls_when"), position.falls_when)
        for points in position.falls_to:
            self._need("point", (*key, "falls_to"), points)
        if not position.falls_to and position.falls_when is None:
            self._fault(key, 'A position needs "falls_to" or "falls_when".')
