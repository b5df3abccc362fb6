"""With this folder on PYTHONPATH, every process that a test starts runs the statement in W2V_STAND_IN first."""

import os

exec(os.environ.get("W2V_STAND_IN", ""))
