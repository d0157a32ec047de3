"""Writing a file whole or not at all, and by one command at a time."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from des.core.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file to write into. It takes the path's place only when the block has finished."""
    with _plain_failure(path):
        if path.exists() and not path.is_file():
            # A device or a pipe cannot be replaced, and holds nothing to lose.
            with path.open("wb") as stream:
                yield stream
        else:
            with _draft_of(Path(os.path.realpath(path))) as draft:
                yield draft


def check_writable(path: Path) -> None:
    """Refuse now a path that would be refused after the work is done. This changes nothing there."""
    with _plain_failure(path):
        if path.is_dir():
            path.open("ab").close()
        elif path.is_file() or not path.exists():
            draft = _draft_name(Path(os.path.realpath(path)))
            draft.touch(exist_ok=False)
            draft.unlink()


@contextmanager
def locked(path: Path | None, command: str) -> Iterator[None]:
    """Keep other commands from saving there. The system frees the lock of a process that is killed."""
    # Reading or saving will tell of a missing folder, which filelock would make.
    if not path or not os.path.isdir((lock := _lock_name(path)).parent) or path.is_char_device():
        yield
        return
    from filelock import FileLock, Timeout

    check_writable(path)
    try:
        held = FileLock(lock).acquire(timeout=0)
    except Timeout:
        raise InputError(
            f"{path}: another `des {command}` is using it. Wait for that one, or stop it."
        ) from None
    with held:
        try:
            yield
        finally:
            # Remove it while it is still ours. Windows may refuse, and a file left behind locks nothing.
            with suppress(OSError):
                lock.unlink()


def check_unlocked(path: Path, command: str) -> None:
    if os.path.exists(_lock_name(path)):
        with locked(path, command):
            pass


def _lock_name(path: Path) -> Path:
    """Each save replaces the file itself, so the lock is on one beside it."""
    real = Path(os.path.realpath(path))
    return real.parent / f".{real.name}.lock"


@contextmanager
def _plain_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        fix = "Choose another place."
        if isinstance(error, FileNotFoundError):
            fix = "Make its folder first."
        elif isinstance(error, PermissionError) and os.path.isfile(path) and os.access(path, os.W_OK):
            # Windows refuses to write a file that is open elsewhere, as a CSV is in Excel.
            fix = "If another program has it open, close the file there. Or choose another place."
        raise InputError(f"{path}: cannot write it: {error.strerror}. {fix}") from None


def _draft_name(path: Path) -> Path:
    if path.exists():
        # Renaming would go round a file's read-only mark, so ask as a plain write would.
        path.open("ab").close()
    return path.with_name(f".des-{os.urandom(6).hex()}.part")


@contextmanager
def _draft_of(path: Path) -> Iterator[IO[bytes]]:
    draft = _draft_name(path)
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
