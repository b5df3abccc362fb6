"""A whole run: its stages one after another, reported and checkpointed as one."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
from threadpoolctl import threadpool_limits

from w2v_core.training.blending import Table, blended
from w2v_core.training.checkpoint import Checkpoint, Position
from w2v_core.training.loop import Trainer, WarmStart
from w2v_core.training.plan import Plan
from w2v_core.training.progress import Progress
from w2v_core.training.stages import Stages

_BLEND = {"first_inputs": 1.0, "first_outputs": 0.4, "second_inputs": 0.7}  # the tables, and their weights
_EARLIER = "earlier_seconds"


class Course:
    def __init__(
        self,
        plan: Plan,
        start: WarmStart | None,
        checkpoint: Checkpoint | None,
        on_note: Callable[[str], None],
        *,
        graph: bool = False,
    ) -> None:
        self._graph = graph
        self._plan, self._on_note, self._stages = plan, on_note, Stages(plan.settings)
        tensors = dict(checkpoint.tensors) if checkpoint else {}
        self._kept: dict[str, Table] = {name: tensors.pop(name) for name in _BLEND if name in tensors}
        self._earlier = float(tensors.pop(_EARLIER, 0))  # the time of the stages that have ended
        self.spelled = False  # the vectors hold what spelling tells
        self._vectors = self._combined()
        self._trainer = self._next_trainer(start)
        if checkpoint and self._trainer:
            self._trainer.restore(replace(checkpoint, tensors=tensors))

    def run(self) -> Iterator[Progress]:
        """At every report the vectors are usable, and so is a checkpoint."""
        while trainer := self._trainer:
            stage = self._stage
            for report in trainer.run():
                seconds = self._earlier + report.seconds
                if report.share == 1:
                    seconds = self._earlier = seconds + self._end_stage(trainer)
                if report.share or not stage:
                    yield self._placed(replace(report, seconds=seconds), stage)
        if self._plan.settings.spelling:
            yield from self._spell()

    def vectors(self, rows: int | None = None) -> Table:
        """The first run's as they stand; after it, the result of the stages that have ended."""
        if self._vectors is not None:
            return self._vectors[:rows]
        assert self._trainer is not None
        return self._trainer.inputs(rows)

    def first_tables(self) -> tuple[Table | None, Table]:
        """The first run's inputs, if they are no longer the vectors, and its outputs."""
        if not self._kept:
            assert self._trainer is not None
            return None, self._trainer.outputs()
        inputs = self._kept["first_inputs"]
        return None if inputs is self._vectors else inputs, self._kept["first_outputs"]

    def checkpoint(self) -> Checkpoint:
        own = self._trainer.checkpoint() if self._trainer else Checkpoint(Position(), 0, (0, 0), None, {})
        return replace(own, tensors={**own.tensors, **self._kept, _EARLIER: np.array(self._earlier)})

    def check_finite(self) -> None:
        if self._trainer:
            self._trainer.check_finite()

    @property
    def _stage(self) -> int:
        return sum(name.endswith("inputs") for name in self._kept)

    def _next_trainer(self, start: WarmStart | None = None) -> Trainer | None:
        if self._stage == len(runs := self._stages.runs):
            return None
        plan = Plan(self._plan.corpus, runs[self._stage]) if self._stage else self._plan
        return Trainer(plan, start, self._on_note, graph=self._graph)

    def _end_stage(self, trainer: Trainer) -> float:
        """Returns the seconds that it took."""
        started = time.perf_counter()
        trainer.check_finite()
        if self._kept:
            self._kept["second_inputs"] = np.ascontiguousarray(trainer.inputs())
        else:
            inputs, outputs = map(np.ascontiguousarray, (trainer.inputs(), trainer.outputs()))  # as a checkpoint's are
            self._kept = {"first_inputs": inputs, "first_outputs": outputs}
        self._vectors, self._trainer = self._combined(), self._next_trainer()
        return time.perf_counter() - started

    def _combined(self) -> Table | None:
        if len(self._kept) < len(_BLEND):
            return self._kept.get("first_inputs")
        with threadpool_limits(1, "blas"):  # for the same bytes on any number of cores
            return blended([self._kept[name] for name in _BLEND], list(_BLEND.values()))

    def _spell(self) -> Iterator[Progress]:
        from w2v_core.training.spelling import Speller  # loads SciPy

        def report(share: float) -> Progress:
            seconds = self._earlier + time.perf_counter() - started
            return self._placed(Progress(share, share, seconds, 0, None, None), self._stage)

        started = time.perf_counter()
        speller = Speller(self._plan.vocabulary, self.vectors(), self._plan.settings.spelling)
        if speller.tells_anything():
            yield from map(report, speller.run())
            self._vectors, self.spelled = speller.vectors, True
        else:
            self._on_note("Words that are spelled alike are not used alike in this text, so spelling is left out.")
        yield report(1)

    def _placed(self, report: Progress, stage: int) -> Progress:
        """A stage's own report, as one of the whole run."""
        epoch = self._stages.all[stage].start + report.epoch
        return replace(
            report,
            epoch=epoch,
            share=self._stages.share_at(epoch),
            stage=stage,
            ends_epoch=report.ends_epoch and not stage,
            ends_stage=report.share == 1,
        )
