"""The one way to write a file: whole or not at all, by one command at a time, and with nothing lost."""

import filecmp
import os
import shutil
import stat
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO

from des.core.errors import InputError
from des.files.reports import Report
from des.files.text import InputWarning

_SNIFFED_BYTES = 20_000


@contextmanager
def writing(path: Path, report: Report) -> Iterator[IO[bytes]]:
    """A file to write a report into."""
    with locked(path):
        check_writable(path, report)
        with replacing(path, keep_old=_holds_other(path, report)) as file:
            yield file


def write_text(path: Path, text: str, report: Report) -> None:
    with writing(path, report) as file:
        file.write(text.encode(errors="backslashreplace"))


@contextmanager
def replacing(path: Path, *, keep_old: bool = False) -> Iterator[IO[bytes]]:
    """For whoever holds the lock: a file that takes the path's place only when the block has finished."""
    with _plain_failure(path):
        if path.exists() and not path.is_file():
            # A device or a pipe cannot be replaced, and holds nothing to lose.
            with path.open("wb") as stream:
                yield stream
            return
        real = Path(os.path.realpath(path))
        draft = _draft_name(real)
        try:
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if real.exists():
                draft.chmod(stat.S_IMODE(real.stat().st_mode))
                if keep_old and real.stat().st_size and not filecmp.cmp(real, draft, shallow=False):
                    _keep(path)
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)


def check_writable(path: Path, report: Report | None = None) -> None:
    """Refuse now a path that would be refused after the work is done. This changes nothing there."""
    with _plain_failure(path):
        if path.is_dir():
            path.open("ab").close()
        elif path.is_file() or not path.exists():
            draft = _draft_name(Path(os.path.realpath(path)))
            draft.touch(exist_ok=False)
            draft.unlink()
        if report and not report.keeps_others and _holds_other(path, report):
            raise InputError(
                f"{path}: that file is not {report.noun}, so it is not written over. "
                "Choose another name, or delete it first."
            )


@contextmanager
def locked(path: Path | None) -> Iterator[None]:
    """Keep other commands from writing there. The system frees the lock of a process that is killed."""
    # Reading or saving will tell of a missing folder, which filelock would make.
    is_device = path and os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
    if not path or is_device or not os.path.isdir((lock := _lock_name(path)).parent):
        yield
        return
    from filelock import FileLock, Timeout

    check_writable(path)
    try:
        with _plain_failure(path, but=Timeout):
            # A server opens a game in one thread, and closes it in another.
            held = FileLock(lock, thread_local=False).acquire(timeout=0)
    except Timeout:
        raise InputError(f"{path}: another `des` is using it. Wait for that one, or stop it.") from None
    with held:
        try:
            yield
        finally:
            # Remove it while it is still ours. Windows may refuse, and a file left behind locks nothing.
            with suppress(OSError):
                lock.unlink()


def check_unlocked(path: Path) -> None:
    if os.path.exists(_lock_name(path)):
        with locked(path):
            pass


def _holds_other(path: Path, report: Report) -> bool:
    if not os.path.isfile(path):
        return False
    with path.open("rb") as file:
        start = file.read(_SNIFFED_BYTES)
    return bool(start) and not report.mark.match(start)


def _keep(path: Path) -> None:
    names = (path.with_name(f"{path.name}.old{n if n > 1 else ''}") for n in count(1))
    kept = shutil.copy2(path, next(name for name in names if not os.path.lexists(name)))
    warnings.warn(f"{path} was there already, and is kept as {kept}.", InputWarning, stacklevel=2)


def _lock_name(path: Path) -> Path:
    """Each save replaces the file itself, so the lock is on one beside it."""
    real = Path(os.path.realpath(path))
    return real.parent / f".{real.name}.lock"


@contextmanager
def _plain_failure(path: Path, but: type[OSError] = BrokenPipeError) -> Iterator[None]:
    try:
        yield
    except but:
        raise
    except OSError as error:
        fix = "Choose another place."
        if isinstance(error, FileNotFoundError):
            fix = "Make its folder first."
        elif isinstance(error, PermissionError) and not os.access(
            Path(os.path.realpath(path)).parent, os.W_OK
        ):
            fix = "Its folder is read-only. Choose another place."
        elif isinstance(error, PermissionError) and os.path.isfile(path) and os.access(path, os.W_OK):
            # Windows refuses to write a file that is open elsewhere, as a CSV is in Excel.
            fix = "If another program has it open, close the file there. Or choose another place."
        raise InputError(f"{path}: cannot write it: {error.strerror}. {fix}") from None


def _draft_name(path: Path) -> Path:
    if path.exists():
        # Renaming would go round a file's read-only mark, so ask as a plain write would.
        path.open("ab").close()
    return path.with_name(f".des-{os.urandom(6).hex()}.part")
