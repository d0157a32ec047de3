"""Writing a file whole or not at all."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from des.core.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file to write into. It takes the path's place only when the block has finished."""
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe cannot be replaced, and holds nothing to lose.
            with path.open("wb") as stream:
                yield stream
        else:
            with _draft_of(Path(os.path.realpath(path))) as draft:
                yield draft
    except BrokenPipeError:
        raise
    except OSError as error:
        fix = "Make its folder first." if isinstance(error, FileNotFoundError) else "Choose another place."
        raise InputError(f"{path}: cannot write it: {error.strerror}. {fix}") from None


@contextmanager
def _draft_of(path: Path) -> Iterator[IO[bytes]]:
    if path.exists():
        # Renaming would go round a file's read-only mark, so ask as a plain write would.
        path.open("ab").close()
    draft = path.with_name(f".des-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            draft.chmod(stat.S_IMODE(path.stat().st_mode))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode(errors="backslashreplace"))
