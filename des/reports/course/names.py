"""Names short enough for a map or a chart's key, and still unlike each other."""

from collections import Counter
from collections.abc import Iterable, Sequence
from textwrap import wrap

LETTERS = 16


def short_names(names: Iterable[str]) -> dict[str, str]:
    """Each long name takes the first of its short forms that no other name takes, or else a number.

    Beside "Patrol Vessel Kite", "Patrol Vessel Bloodwing" is "Bloodwing".
    """
    words = {name: tuple(name.split()) for name in names}
    beginnings = Counter(each[:n] for each in words.values() for n in range(1, len(each) + 1))
    uses_of = Counter(word for each in words.values() for word in set(each))
    forms = {}
    for name, whole in words.items():
        shared = sum(beginnings[whole[:n]] > 1 for n in range(1, len(whole)))
        # A bare "2" would name nothing, so a shared word stays with it.
        own = whole[shared - 1 if shared and len("".join(whole[shared:])) <= 3 else shared :]
        forms[name] = [_ending(own), _ending(whole), _beginning(own)]
        # An ending that others share says nothing, even if those others are labelled by another form.
        if all(uses_of[word] > 1 for word in forms[name][0].lstrip("…").split()) and uses_of[own[0]] == 1:
            forms[name].reverse()
    short = {name: name for name in words if len(name) <= LETTERS}
    for choice in range(3):
        wanted = {name: forms[name][choice] for name in words if name not in short}
        uses = Counter([*short.values(), *wanted.values()])
        short |= {name: form for name, form in wanted.items() if uses[form] == 1}
    return {name: short.get(name, f"{name[:10]}… #{place}") for place, name in enumerate(words, 1)}


def _beginning(words: Sequence[str]) -> str:
    text = " ".join(words)
    return text if len(text) <= LETTERS else wrap(text, LETTERS - 1, break_on_hyphens=False)[0] + "…"


def _ending(words: Sequence[str]) -> str:
    return _beginning([word[::-1] for word in reversed(words)])[::-1]
