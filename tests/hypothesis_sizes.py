"""How many examples a property test tries, which goes by the profile that `conftest.py` loads."""

from hypothesis import settings


def examples(in_ci, **others):
    """Settings for so many examples in CI: fewer in a quick run, and more in a thorough one."""
    return settings(max_examples=max(in_ci * settings.default.max_examples // 100, 2), **others)
