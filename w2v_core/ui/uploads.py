"""Uploads as a file on disk. Streamlit holds them in memory."""

import re
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile


@contextmanager
def on_disk(*uploads: UploadedFile) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield written_to(Path(folder), *uploads)


def written_to(folder: Path, *uploads: UploadedFile) -> Path:
    """Several become one zip, whose bytes depend on their names and contents alone."""
    if len(uploads) > 1:
        with zipfile.ZipFile(path := folder / f"{len(uploads)} files.zip", "w") as archive:
            for upload in sorted(uploads, key=lambda upload: upload.name):
                archive.writestr(zipfile.ZipInfo(upload.name), upload.getvalue())
    else:
        (upload,) = uploads
        path = folder / (re.sub(r'[\x00-\x1f/\\:*?"<>|]', "_", upload.name).strip(". ")[-60:] or "upload")
        path.write_bytes(upload.getvalue())
    return path


def let_go(*uploads: UploadedFile) -> None:
    """Once their box is to be replaced. Streamlit would keep their bytes until the session ends."""
    if (context := get_script_run_ctx()) and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        for upload in uploads:
            context.uploaded_file_mgr.remove_file(context.session_id, upload.file_id)
