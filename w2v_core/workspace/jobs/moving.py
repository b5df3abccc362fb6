"""Finishing on the CPU a run that began on a GPU."""

from dataclasses import replace

from msgspec import structs

from w2v_core.storage.records import write_record
from w2v_core.training.checkpoint import Position
from w2v_core.training.defaults import on_cpu
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.jobs.checkpoints import Checkpointer


def move_to_cpu(entry: Entry) -> Entry:
    """It keeps its tables, and takes its epoch from the start: the CPU draws other random numbers, in other blocks.

    That place suits either device, so nothing is lost if this is cut short.
    """
    checkpointer, run = Checkpointer(entry.folder), entry.run
    if checkpoint := checkpointer.load():
        start = Position(checkpoint.position.epoch)
        checkpointer.save(replace(checkpoint, position=start, epoch_loss=(0, 0), random=None))
    began_on = run.settings.device if checkpoint else None
    write_record(entry.folder, structs.replace(run, settings=on_cpu(run.settings), began_on=began_on))
    return entry.again()
