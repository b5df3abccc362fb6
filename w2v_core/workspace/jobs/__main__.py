"""The process that `launching` starts: with the folders of its work, or with none, to stand by."""

import os
import sys
from pathlib import Path

from w2v_core.garbage import collect_rarely
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.jobs.life_cycle import carry_out
from w2v_core.workspace.jobs.standing_by import wait_for_orders

if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)  # the pages come first
    collect_rarely()
    paths, prepare = (sys.argv[1:], None) if len(sys.argv) > 1 else wait_for_orders()
    host, *folders = map(Path, paths)
    carry_out([Entry(Workspace(host).owner_of(folder), folder) for folder in folders], prepare=prepare)
