"""The work of a run: train, report, take checkpoints, and save the model."""

from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from w2v_core.errors import UserError
from w2v_core.training.course import Course
from w2v_core.training.memory import failure_explained
from w2v_core.training.progress import Progress
from w2v_core.training.settings import Device
from w2v_core.vectors.model import Model
from w2v_core.workspace import logs, runs, warm_starts
from w2v_core.workspace.devices import devices_of, proofs_at_stake
from w2v_core.workspace.jobs.checkpoints import Checkpointer
from w2v_core.workspace.jobs.job import CancelledError, Job
from w2v_core.workspace.jobs.moving import move_to_cpu
from w2v_core.workspace.jobs.observer import Observer
from w2v_core.workspace.records import Outcome, Role, Status
from w2v_core.workspace.snapshots import Recorder


def train(job: Job, result: Path) -> Outcome:
    settings, graph = job.entry.run.settings, False
    if settings.device is not Device.CPU:
        devices = devices_of(job.entry.workspace, job.note)
        if problem := devices.problem(settings.device, settings):
            job.note(f"It goes on on the CPU. {settings.device.upper()} can't be used: {problem}.")
            job = replace(job, entry=move_to_cpu(job.entry))
        else:
            graph = devices.proofs[settings.device].graph
    with failure_explained(job.entry.run.settings, job.entry.name), proofs_at_stake(job.entry.workspace):
        return _train(job, result, graph)


def _train(job: Job, result: Path, graph: bool) -> Outcome:
    entry, settings = job.entry, job.entry.run.settings
    plan, checkpointer = runs.plan_of(entry), Checkpointer(entry.folder)
    words, checkpoint = plan.vocabulary.words, checkpointer.load()
    start = None if checkpoint else warm_starts.start_of(entry, words)
    if start:
        job.note(f'Warm start: "{settings.warm_start}" knows {len(start[0]):,} of the {len(words):,} words.')
    course = Course(plan, start, checkpoint, job.note, graph=graph)

    is_model = entry.run.role in (Role.MODEL, Role.WELCOME)  # other runs are only ever asked for neighbours
    observe, log = Observer(plan, course.vectors, entry), RunLog(job)
    recorder = Recorder(entry.folder, course.vectors, len(words), settings) if is_model else None
    learned, job.interrupts.deferred = checkpoint is not None, True
    for last in map(observe, course.run()):
        learned = learned or last.loss is not None
        log.add(last)
        if recorder:
            recorder.see(last)
        job.report(last)
        if job.should_stop or last.share == 1:
            break
        if checkpointer.due and learned:
            checkpointer.save(course.checkpoint())

    if not learned:
        if last.share < 1:
            raise CancelledError
        raise UserError("Subsampling left no word with a context. Set the threshold to 0, or add text.")
    course.check_finite()
    if last.share < 1:
        with suppress(OSError):  # on a nearly full disk, the vectors come first
            checkpointer.save(course.checkpoint())
    if entry.usable and last.share <= entry.outcome.share:  # a result is only ever replaced by a later one
        raise CancelledError
    if recorder:
        recorder.take(last)
    model = Model.trained(entry.name, plan.vocabulary, course.vectors(), *(course.first_tables() if is_model else ()))
    size, dim = model.save(result)
    status = Status.READY if last.share == 1 else Status.STOPPED
    return Outcome(status, words=size, dim=dim, share=last.share, train_seconds=last.seconds, spelled=course.spelled)


class RunLog:
    """Only ever grows. A run that resumes from behind its last report adds nothing until it has caught up."""

    def __init__(self, job: Job) -> None:
        self._job, self._noted = job, True
        self._logged: dict[str, float] = {}  # each log's last epoch
        for name in ("progress", "epochs", "scores"):
            logs.drop_half_line(self._path(name))
            self._logged[name] = last.epoch if (last := logs.latest(self._path(name), Progress)) else -1

    def add(self, progress: Progress) -> None:
        behind = progress.epoch <= self._logged["progress"]
        if behind or self._noted:
            self._job.show(
                f"Catching up with where it had got to: {progress.share:.0%}." if behind else "", progress.share
            )
        self._noted = behind
        for name, wanted in (("progress", True), ("epochs", progress.ends_epoch), ("scores", bool(progress.scores))):
            if wanted and progress.epoch > self._logged[name]:
                logs.append(self._path(name), asdict(progress))

    def _path(self, name: str) -> Path:
        return self._job.entry.folder / f"{name}.jsonl"
