"""The bundled scenarios."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


def folder() -> Path:
    """Inside an installed package; in a checkout, beside it."""
    installed = _PACKAGE / "configs"
    return installed if installed.is_dir() else _PACKAGE.parent / "configs"


def examples() -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder().glob("*.toml"))}


def files_of(example: Path) -> list[Path]:
    """An example, and the files beside it that it names."""
    text = example.read_text(encoding="utf-8")
    return [example, *(path for path in sorted(example.parent.iterdir()) if f'= "{path.name}"' in text)]
