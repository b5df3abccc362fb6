"""An upload as a file on disk. Streamlit holds it in memory and forgets it at the next page."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from streamlit.runtime.uploaded_file_manager import UploadedFile


@contextmanager
def on_disk(upload: UploadedFile) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / (re.sub(r'[\x00-\x1f/\\:*?"<>|]', "_", upload.name).strip(". ")[-60:] or "upload")
        upload.seek(0)
        with path.open("wb") as file:
            shutil.copyfileobj(upload, file)
        yield path
