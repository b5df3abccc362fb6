"""The one folder in which everything is stored."""

import os
from dataclasses import dataclass
from pathlib import Path

from w2v_core.errors import UserError
from w2v_core.formatting import size_text
from w2v_core.storage.files import size_on_disk, subfolders

ALLOWANCE = 1_000_000_000  # bytes for each visitor


@dataclass(frozen=True)
class Workspace:
    """A visitor's workspace has a `host`, whose models and texts it can read but not change."""

    root: Path
    host: "Workspace | None" = None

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
    def shared(self) -> "Workspace":
        """Where the queue is, and whatever is the same for everyone."""
        return self.host or self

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
    def sweeps(self) -> Path:
        return self.root / "sweeps"

    @property
    def lessons(self) -> Path:
        return self.root / "lessons"

    @property
    def pins(self) -> Path:
        return self.root / "pins"

    @property
    def answers(self) -> Path:
        return self.root / "answers"

    @property
    def visitors(self) -> Path:
        return self.root / "visitors"

    def visitor_workspaces(self) -> list["Workspace"]:
        """A visitor's own workspace has none."""
        return [Workspace(folder, self) for folder in subfolders(self.visitors)]

    def located(self, own: Path) -> Path:
        """A path in this workspace; or, if only the host has such a thing, the host's."""
        hosts = self.shared.root / own.relative_to(self.root)
        return hosts if not own.exists() and hosts.exists() else own

    def owner_of(self, path: Path) -> "Workspace":
        """The host's workspace, or that of the visitor whose path this is."""
        host = self.shared
        if not path.is_relative_to(host.visitors):
            return host
        return Workspace(host.visitors / path.relative_to(host.visitors).parts[0], host)

    def owns(self, path: Path) -> bool:
        return path.is_relative_to(self.root) and not path.is_relative_to(self.visitors)

    def check_owns(self, path: Path, name: str) -> None:
        if not self.owns(path):
            whose = "a visitor's" if path.is_relative_to(self.shared.visitors) else "the host's"
            raise UserError(f'"{name}" is {whose}. You can use it, but not change it.')

    def check_room(self, needed: float = 0) -> None:
        if self.host and (used := size_on_disk(self.root)) + needed > ALLOWANCE:
            raise UserError(
                f"This would take {size_text(used + needed)}, and your allowance is {size_text(ALLOWANCE)}. "
                "Delete a model or a text, or ask for something smaller."
            )
