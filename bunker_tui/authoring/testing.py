"""Runs an author's scripts, and scores their sentences, in real games that are not saved."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from bunker_tui.authoring.scripts import GameSetup, Script, ScriptStep, Sentences, read_test_files
from bunker_tui.client.front_end import FrontEndCapabilities
from bunker_tui.client.launch import Launch
from bunker_tui.client.plan import Plan
from bunker_tui.client.reply import Reply
from bunker_tui.client.session import Session
from bunker_tui.engine.action import SAY, Action
from bunker_tui.engine.outcome import Style
from bunker_tui.engine.view import View
from bunker_tui.files.errors import BunkerError, FileError, did_you_mean
from bunker_tui.files.text import counted, one_line
from bunker_tui.files.world_files import read_world_files
from bunker_tui.files.world_source import TESTS_FOLDER, WorldSource
from bunker_tui.games.loader import load_world
from bunker_tui.match.loader import Request
from bunker_tui.narrator.plain import panels_text, passages_text


class TestResult(NamedTuple):
    """How one script, or one list of sentences, went."""

    file: str
    name: str
    passed: bool
    summary: str
    details: tuple[str, ...] = ()


class WorldTester:
    def __init__(self, path: Path, launch: Launch) -> None:
        """Raises BunkerError if the world or its tests can't be read, or there are none."""
        self._world = load_world(path)
        self._launch = replace(launch, saving=False, offline=True)
        self._files = read_test_files(WorldSource(path))
        if not any(file.script or file.sentences for file in self._files.values()):
            advice = f"Write a [[script]] in {TESTS_FOLDER}/story.toml: see docs/testing.md."
            raise FileError(path, f"This world has no tests. {advice}")
        written = read_world_files(path).merged
        self._flags = [
            n for table in ("flags", "points", "positions") for n in written.get(table, ())
        ]
        self._things = list(written.get("things", ()))
        characters = written.get("characters", {}).values()
        self._answers = [name for character in characters for name in character.get("answers", ())]

    def results(self) -> Iterator[TestResult]:
        for name, file in self._files.items():
            for number, script in enumerate(file.script, 1):
                yield self._run(name, script.name or f"script {number}", script, self._play)
            for number, listed in enumerate(file.sentences, 1):
                yield self._run(name, listed.name or f"sentences {number}", listed, self._score)

    def _run(
        self, file: str, name: str, game: GameSetup, test: Callable[..., TestResult]
    ) -> TestResult:
        options = {
            k: str(v).lower() if isinstance(v, bool) else str(v) for k, v in game.set.items()
        }
        request = Request(seed=game.seed, options=options)
        try:
            session = Session(
                self._launch,
                lambda loader: loader.start(self._world, request),
                FrontEndCapabilities(),
            )
            with closing(session):
                return test(session, game)._replace(file=file, name=name)
        except BunkerError as error:
            return TestResult(file, name, False, str(error))

    def _play(self, session: Session, script: Script) -> TestResult:
        """It stops at the first step that fails, since later ones would only fail because of it."""
        reply = session.open()
        for number, step in enumerate(script.steps, 1):
            reply = session.type(step.type) if step.type else reply
            if faults := [*self._unknown_ids(step), *_unmet(step, reply, session.view)]:
                told = f"The game said: {_text(reply)}"
                return TestResult("", "", False, f'step {number}, "{step.type}"', (*faults, told))
        return TestResult("", "", True, counted(len(script.steps), "step"))

    def _unknown_ids(self, step: ScriptStep) -> Iterator[str]:
        """A misspelt id is never set or carried, so its absence would always pass."""
        for kind, names, known in (
            ("flag", step.not_flags, self._flags),
            ("thing", step.not_carrying, self._things),
        ):
            for name in names:
                if known and name not in known:
                    yield f'There is no {kind} "{name}".{did_you_mean(name, known)}'

    def _score(self, session: Session, sentences: Sentences) -> TestResult:
        session.open()
        for line in sentences.after:
            session.type(line)
        misses, readers = [], set()
        for meaning, lines in sentences.means.items():
            fits = self._test_for(session, meaning)
            for line in lines:
                plan = session.parse(line)
                readers.add(str(plan.by))
                if not fits(plan):
                    misses.append(
                        f'"{line}" should be {meaning}, and is {_reading(session, plan)}.'
                    )
        total = sum(map(len, sentences.means.values()))
        right = total - len(misses)
        by_words = " by words alone" if "words" in readers else ""
        summary = f"{right} of {total} read right{by_words} ({right / total:.0%})"
        return TestResult("", "", right / total >= sentences.pass_mark, summary, tuple(misses))

    def _test_for(self, session: Session, meaning: str) -> Callable[[Plan], bool]:
        intents = self._world.vocabulary.intents
        if meaning in self._answers:
            return lambda plan: any(it.args.get("answer") == meaning for it in plan.actions)
        if meaning in intents:
            group = intents[meaning].group
            alike = {name for name, it in intents.items() if group and it.group == group} | {
                meaning
            }
            return lambda plan: any(it.intent in alike for it in _meant(plan))
        command = _meant(session.parse(meaning))
        if not command or any(action.verb == SAY for action in command):
            advice = did_you_mean(meaning, [*intents, *self._answers])
            raise BunkerError(f'"{meaning}" is no intent, answer or command here.{advice}')
        return lambda plan: _meant(plan) == command


def _unmet(step: ScriptStep, reply: Reply, view: View) -> Iterator[str]:
    said = _text(reply).casefold()
    yield from (f'It should say "{t}".' for t in step.says if one_line(t).casefold() not in said)
    yield from (
        f'It should not say "{t}".' for t in step.not_says if one_line(t).casefold() in said
    )
    refused = not (reply.moves and all(move.outcome.ok for move in reply.moves))
    if step.refused not in (None, refused):
        yield f"It should {'' if step.refused else 'not '}be refused."
    ending = view.ending.id if view.ending else "none"
    for kind, wanted, found in (
        ("room", step.room, view.room),
        ("phase", step.phase, view.phase),
        ("ending", step.ending, ending),
    ):
        if wanted not in (None, found):
            yield f'The {kind} should be "{wanted}", and is "{found}".'
    for state, present, absent, held in (
        ("set", step.flags, step.not_flags, view.flags),
        ("carried", step.carrying, step.not_carrying, view.inventory),
    ):
        yield from (f'"{name}" should be {state}.' for name in present if name not in held)
        yield from (f'"{name}" should not be {state}.' for name in absent if name in held)


def _text(reply: Reply) -> str:
    told = passages_text(passage for passage in reply.passages if passage.style is not Style.TYPED)
    return one_line(f"{told}\n{panels_text(reply.panels)}")


def _meant(plan: Plan) -> list[Action]:
    """A line that is only confirmed first was still read right."""
    confirms = plan.question is not None and plan.question.kind == "confirm"
    return [*plan.actions, *(plan.question.options if plan.question and confirms else ())]


def _reading(session: Session, plan: Plan) -> str:
    if not (actions := _meant(plan)):
        return "met with a menu" if plan.question else "not understood"
    first = actions[0]
    name = first.args.get("answer") or first.intent
    return f"read as {name or session.world.presenter.label(session.view, first)}"
