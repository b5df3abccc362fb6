"""The work of a sweep: its trials one after another, in one process and one turn of the queue."""

import math
import time
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace
from threadpoolctl import ThreadpoolController

from w2v_core.analysis.listing import Listing
from w2v_core.analysis.scoring.measures import Measure
from w2v_core.errors import UserError
from w2v_core.storage.files import remove_file
from w2v_core.training.course import Course
from w2v_core.training.grid import label_of
from w2v_core.training.memory import failure_explained
from w2v_core.training.plan import Plan
from w2v_core.training.progress import DivergedError
from w2v_core.training.settings import Device
from w2v_core.vectors.model import Model
from w2v_core.vectors.warm_start import starting_vectors
from w2v_core.workspace import corpora, logs, sweeps, warm_starts
from w2v_core.workspace.devices import devices_of, proofs_at_stake
from w2v_core.workspace.jobs.checkpoints import Checkpointer
from w2v_core.workspace.jobs.job import Job
from w2v_core.workspace.jobs.life_cycle import CHECKPOINT
from w2v_core.workspace.jobs.observer import watched_lists
from w2v_core.workspace.records import Outcome, Status
from w2v_core.workspace.sweep_exams import SweepExam
from w2v_core.workspace.sweeps import Ended, Planned

_NEIGHBOURS = 10


def sweep(job: Job) -> Outcome:
    sweeper = _Sweeper(job)
    job.interrupts.deferred = True
    for trial in sweeper.to_do():
        if job.should_stop or not (ended := sweeper.run(trial)):
            return Outcome(Status.STOPPED)
        sweeps.add(job.entry.folder, ended)
        remove_file(sweeps.trial_folder(job.entry, trial.number) / CHECKPOINT)
        score = ended.scores.get(job.entry.sweep.measure or "")
        said = "diverged" if not ended.words else "done" if score is None else f"{score:.3f}"
        job.on_note(f"Run {trial.number + 1}, {label_of(trial.values)}, seed {trial.settings.seed}: {said}")
    return Outcome(Status.READY)


class _Sweeper:
    def __init__(self, job: Job) -> None:
        self._job, self._entry, self._record = job, job.entry, job.entry.sweep
        record, self._pools, self._graph = self._record, ThreadpoolController(), False
        if (device := record.settings.device) is not Device.CPU:
            devices = devices_of(job.entry.workspace, job.note)
            if problem := devices.problem(device, record.settings):
                raise UserError(
                    f"{device.upper()} can't be used: {problem}. A sweep stays on the device that it began on."
                )
            self._graph = devices.proofs[device].graph
        table = corpora.text_behind(job.entry)[0]
        plans = [self._plan(trial) for trial in sweeps.planned(job.entry) if trial.number < record.cells]
        self._exam = SweepExam(
            table, plans, record.measure, record.column, sweeps.own_items(job.entry), bool(record.budget)
        )

    def to_do(self) -> Iterator[Planned]:
        done = sweeps.ended(self._entry)
        yield from (trial for trial in sweeps.planned(self._entry) if trial.number not in done)
        if self._record.budget:
            from w2v_core.workspace.searches import next_trial  # loads Optuna

            while trial := next_trial(self._entry):
                sweeps.add(self._entry.folder, trial)
                yield trial

    def run(self, trial: Planned) -> Ended | None:
        """None if it was stopped."""
        started = time.perf_counter()
        try:
            with failure_explained(trial.settings, None), proofs_at_stake(self._entry.workspace):
                return self._trained(trial, self._plan(trial), started)
        except DivergedError:
            return Ended(trial.number, time.perf_counter() - started, 0, 0)

    def _plan(self, trial: Planned) -> Plan:
        return Plan(corpora.text_of(self._entry, trial.text, trial.settings.cleaning)[1], trial.settings)

    def _trained(self, trial: Planned, plan: Plan, started: float) -> Ended | None:
        job, path = self._job, sweeps.curve_path(self._entry, trial.number)
        path.parent.mkdir(parents=True, exist_ok=True)
        logs.drop_half_line(path)
        checkpoint, start = (checkpointer := Checkpointer(path.parent)).load(), None
        if not checkpoint and (source := warm_starts.source_of_sweep(self._entry)):
            start = starting_vectors(source.model, plan.vocabulary.words, plan.settings.dim)
        course = Course(plan, start, checkpoint, job.note, graph=self._graph)
        job.show("")
        first_stage, earlier = [], None  # the seconds of other attempts
        for last in course.run():
            earlier = last.seconds * bool(checkpoint) if earlier is None else earlier
            if not last.stage:
                first_stage.append(last)
                if last.loss is not None:
                    logs.append(path, [round(last.epoch / plan.settings.epochs, 6), round(last.loss, 4)])
            job.report(last)
            if last.share < 1 and last.loss is not None and (job.should_stop or checkpointer.due):
                with suppress(OSError):  # then it starts afresh
                    checkpointer.save(course.checkpoint())
                if job.should_stop:
                    return None
        side, blank = self._exam.side_of(plan)
        with self._pools.limit(limits=1, user_api="blas"):  # or its threads would spin on into the next run
            ended = self._scored(trial, side, blank.with_vectors(course.vectors()))
        if first_stage and (loss := first_stage[-1].held_out_loss) is not None and math.isfinite(loss):
            ended.scores[Measure.LOSS.value] = loss
        seconds = time.perf_counter() - started + (earlier or 0)
        return replace(ended, seconds=seconds, train_seconds=last.seconds)

    def _scored(self, trial: Planned, side: int, model: Model) -> Ended:
        exam, record = self._exam, self._record
        scores = exam.scores(answers := exam.answers(side, model), half=True if record.budget else None)
        lists = watched_lists(model, record.watched, Listing(), _NEIGHBOURS)
        return Ended(
            trial.number,
            seconds=0,
            train_seconds=0,
            words=len(model),
            scores={name: score.value for name, score in scores.items()},
            held_back=exam.scores(answers, half=False)[record.measure] if record.budget and record.measure else None,
            neighbours={word: [one.word for one in found] for word, found in lists.items()},
        )
