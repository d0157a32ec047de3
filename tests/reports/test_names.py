import pytest
from hypothesis import given
from hypothesis import strategies as st

from des.reports.course.names import LETTERS, short_names


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Patrol Vessel Bloodwing", "Patrol Vessel Kite", "Hare"], ["Bloodwing", "Kite", "Hare"]),
        (["Kite of the Royal Navy", "Wren of the Royal Navy"], ["Kite of the…", "Wren of the…"]),
        (["Heavy Battle Cruiser 1", "Heavy Battle Cruiser 2"], ["Cruiser 1", "Cruiser 2"]),
        (["Heavy Battle Cruiser", "Heavy Battle Cruiser 2"], ["Cruiser", "Cruiser 2"]),
        (["Federation Starship Hood", "Klingon Warbird Hood"], ["…Starship Hood", "…Warbird Hood"]),
        (
            ["Port Cutter Ash of the Guard", "Port Cutter Hawthorn of the Guard"],
            ["Ash of the Guard", "Hawthorn of the…"],
        ),
        (["Donaudampfschifffahrt"], ["…ampfschifffahrt"]),
        (["Patrol Vessel Kite", "Patrol Vessel Wren", "Kite"], ["…Vessel Kite", "Wren", "Kite"]),
        (["A" * 20 + middle + "Z" * 20 for middle in "xy"], ["AAAAAAAAAA… #1", "AAAAAAAAAA… #2"]),
    ],
)
def test_a_long_name_keeps_the_words_that_tell_it_apart(names, short):
    assert list(short_names(names).values()) == short


WORDS = st.sampled_from(["Imperial", "Cruiser", "of", "2", "Indefatigableness", "Indefatiguableness"])


@given(st.sets(st.lists(WORDS, min_size=1, max_size=5).map(" ".join), max_size=12))
def test_short_names_are_short_and_all_different(names):
    short = set(short_names(sorted(names)).values())
    assert len(short) == len(names)
    assert all(0 < len(name) <= LETTERS for name in short)
