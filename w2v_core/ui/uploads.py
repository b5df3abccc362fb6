"""Uploads as a file on disk. Streamlit holds them in memory and forgets them at the next page."""

import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from streamlit.runtime.uploaded_file_manager import UploadedFile


@contextmanager
def on_disk(*uploads: UploadedFile) -> Iterator[Path]:
    """Several become one zip, whose bytes depend on their names and contents alone."""
    with tempfile.TemporaryDirectory() as folder:
        if len(uploads) > 1:
            with zipfile.ZipFile(path := Path(folder) / f"{len(uploads)} files.zip", "w") as archive:
                for upload in sorted(uploads, key=lambda upload: upload.name):
                    archive.writestr(zipfile.ZipInfo(upload.name), upload.getvalue())
        else:
            (upload,) = uploads
            path = Path(folder) / (re.sub(r'[\x00-\x1f/\\:*?"<>|]', "_", upload.name).strip(". ")[-60:] or "upload")
            upload.seek(0)
            with path.open("wb") as file:
                shutil.copyfileobj(upload, file)
        yield path
