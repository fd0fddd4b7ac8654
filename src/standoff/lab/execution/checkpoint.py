"""Checkpoints: a run's progress, saved to a file so that the run can be resumed."""

import codecs
import os
import secrets
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from standoff.engine.formats import check_format
from standoff.engine.house_rules import flattened
from standoff.engine.wording import join_words
from standoff.lab.errors import LabError
from standoff.lab.execution.chunks import Batch
from standoff.lab.house_rules import is_file
from standoff.lab.plans import AnyPlan, Plan, TunePlan
from standoff.lab.stats.tally import Tally
from standoff.registry import find_game

FORMAT = 2
LARGEST_FILE = 100_000_000
KEPT = "checkpoint"
"""As a rule's value: the file that the checkpoint holds for it."""


class Stage(Struct, frozen=True):
    """The totals of a batch's first games, with none missing."""

    batch: Batch
    tallies: list[Tally]
    seconds: float = 0

    @property
    def games(self) -> int:
        return self.tallies[0].games


class _Run(Struct):
    version: str
    plan: AnyPlan
    stages: list[Stage]
    revision: int = 1
    """Of the game's rules. Format 1 has none."""


class _File(Struct):
    lab_checkpoint: int
    sha256: str = ""
    run: msgspec.Raw = msgspec.Raw(b"null")


class Checkpoint:
    """Starts from the file if there is one. Without a path, nothing is written."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self.is_read_only = False
        """Whether its games were played under other rules, so that none may be added."""
        self._run = _read(path) if path is not None and os.path.lexists(path) else None

    def seed_for(self, given: int | None) -> int:
        """With none given, it is the stored run's, so that the same command resumes it."""
        if given is not None:
            return given
        return secrets.randbits(32) if self._run is None else self._run.plan.seed

    def with_kept_files(self, plan: Plan) -> Plan:
        """So that a run can go on when its file has been edited, or is gone."""
        stored, kept = None if self._run is None else self._run.plan, {}
        for field in "rules", "base", "vary":
            given, old = getattr(plan, field, {}), flattened(getattr(stored, field, {}))
            if keys := [key for key in old if given.get(key) in (KEPT, [KEPT])]:
                kept[field] = given | {key: old[key] for key in keys}
        return replace(plan, **kept)

    def begin(self, plan: Plan) -> list[str]:
        """Refuses another plan's progress. Returns any warnings."""
        run, revision = self._run, find_game(plan.game).revision
        if run is None or not run.stages:  # a run that played nothing may be replaced
            run = _Run(version("standoff"), plan, [], revision)
        if differing := _differing_fields(run.plan, plan):
            raise LabError(
                f"{self.path} is the checkpoint of another run: it differs in "
                f"{join_words(differing)}. Repeat that run's command, or name a new file."
                + _file_advice(run.plan, plan)
            )
        self._run, self.is_read_only = replace(run, plan=plan), run.revision != revision
        if self.is_read_only:
            return [
                f"Another release played these games, under revision {run.revision} of the rules "
                f"and its own defaults. This one has revision {revision}, so it adds none to them. "
                "Name a new checkpoint to play under today's rules."
            ]
        if run.version == version("standoff"):
            return []
        return [f"Standoff {run.version} began this run. Its rules or bots may have differed."]

    def stage(self, batch: Batch) -> Stage:
        assert self._run is not None
        plan = replace(self._run.plan, preset=None)
        for stage in self._run.stages:
            # Variants are stored as differences from the defaults of their day.
            if self.is_read_only:
                variants = [plan.resolved(rules) for rules in stage.batch.variants]
                if replace(stage.batch, variants=variants) == batch:
                    return stage
            elif stage.batch == batch:
                return stage
        return Stage(batch, [Tally()] * len(batch.variants))

    def update(self, stage: Stage) -> None:
        assert self._run is not None
        self._run.stages = [*(old for old in self._run.stages if old.batch != stage.batch), stage]

    def discard(self, batch: Batch) -> None:
        assert self._run is not None
        self._run.stages = [stage for stage in self._run.stages if stage.batch != batch]

    def can_resume(self) -> bool:
        return self._run is not None and bool(self._run.stages) and not self.is_read_only

    def save(self) -> None:
        """Replaces the file atomically."""
        if self.path is None or self.is_read_only:
            return
        run = msgspec.json.encode(self._run)
        temporary = self.path.with_name(self.path.name + ".part")
        try:
            with temporary.open("wb") as file:
                file.write(msgspec.json.encode(_File(FORMAT, _digest(run), msgspec.Raw(run))))
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(self.path)
        except OSError as error:
            raise LabError(f"Cannot write {self.path}: {error.strerror}.") from None


def _digest(run: bytes) -> str:
    """Ignores white space, so that a file that was only reformatted still opens."""
    return sha256(msgspec.json.format(run, indent=-1)).hexdigest()


def _read(path: Path) -> _Run:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE).removeprefix(codecs.BOM_UTF8)
    except OSError as error:
        raise LabError(f"Cannot read {path}: {error.strerror}.") from None
    try:
        check_format(data, "lab_checkpoint", FORMAT, str(path), LabError)
        stored = msgspec.json.decode(data, type=_File)
        if stored.sha256 == _digest(bytes(stored.run)):
            return msgspec.json.decode(stored.run, type=_Run)
        cause = "it has been changed since it was written, so its checksum does not fit"
    except msgspec.DecodeError as error:
        cause = str(error) if data.strip() else "it is empty"
    except UnicodeDecodeError:
        cause = "it is not UTF-8"
    except RecursionError:
        cause = "it is nested too deeply"
    raise LabError(
        f"{path} is damaged, or is not a lab checkpoint: {cause}. Delete it, or name a new file."
    )


def _fields(plan: Plan) -> dict[str, object]:
    return flattened(msgspec.json.decode(msgspec.json.encode(plan)))


def _file_advice(stored: Plan, wanted: Plan) -> str:
    new = _fields(wanted)
    for path, old in _fields(stored).items():
        if old != new.get(path) and any(map(is_file, old if isinstance(old, list) else [old])):
            key = path.partition(".")[2]
            return (
                f" It holds the {key} file as it was when the run began, and games under another "
                f"text cannot be added to those. To go on with that one, give {key}={KEPT}."
            )
    return ""


def _differing_fields(stored: Plan, wanted: Plan) -> list[str]:
    old, new = _fields(stored), _fields(wanted)
    if old["kind"] != new["kind"]:
        return [f"the command ({old['kind']})"]
    if wanted.games > stored.games and not isinstance(wanted, TunePlan):
        del old["games"], new["games"]  # a finished run may be taken further
    return [
        f"{key} ({old[key]})" if isinstance(old.get(key), int) else key
        for key in old | new
        if old.get(key) != new.get(key)
    ]
