"""The process that `launching` starts."""

import os
import sys
from pathlib import Path

from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.jobs.life_cycle import carry_out

if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)  # the pages come first
    host, *folders = map(Path, sys.argv[1:])
    carry_out([Entry(Workspace(host).owner_of(folder), folder) for folder in folders])
