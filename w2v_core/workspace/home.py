"""The one folder in which everything is stored."""

import os
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Workspace:
    root: Path

    def __post_init__(self) -> None:
        object.__setattr__(self, "root", Path(self.root).expanduser().absolute())  # workers start in another folder

    @classmethod
    def default(cls) -> "Workspace":
        """`W2V_HOME`, else the platform's folder for user data."""
        if home := os.environ.get("W2V_HOME"):
            return cls(Path(home))
        from platformdirs import user_data_path

        return cls(user_data_path("word2vec-lab", appauthor=False))

    @property
    def tables(self) -> Path:
        return self.root / "tables"

    @property
    def corpora(self) -> Path:
        return self.root / "corpora"

    @property
    def models(self) -> Path:
        return self.root / "models"

    @property
    def lessons(self) -> Path:
        return self.root / "lessons"

    @property
    def turn_lock(self) -> Path:
        """Held by the run that is training. Two at once would fight over the same cores."""
        return self.root / "training.lock"
