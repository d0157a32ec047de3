import pytest

from tests.raid.table import SHIPS, at, klingon, raid, refusals, standing


@pytest.mark.parametrize("cue", ["moving", "Shields up", "weapons powered", "crew", ["moving", "shields"]])
def test_a_lock_on_and_any_cue_count_a_ship_once(cue):
    result = raid(
        at(1, ship="Hood", lock_on="fang", cue=cue), at(2, lock_on="Fang", cue=cue), at(3, lock_on="Fang")
    )
    assert result.to_dict()["scouted"] == 1
    assert [event.scouted for event in result.events] == [1, 1, 1]


def test_each_ship_says_why_it_does_not_count():
    ships = [*SHIPS, klingon("Empty", crew=False), klingon("Prize"), klingon("Unseen")]
    result = raid(
        at(1, captured="Prize"),
        at(1, lock_on=["Fang", "Dock", "Hulk", "Ore", "Empty", "Prize"], cue="shields"),
        at(1, lock_on="Claw"),
        ships=ships,
    ).to_dict()
    assert result["scouted"] == 1
    assert {
        name: ship["scouting"] for name, ship in result["ships"].items() if ship["side"] == "Klingon"
    } == {
        "Fang": "counts",
        "Claw": "no cue",
        "Dock": "facility",
        "Hulk": "not operational",
        "Ore": "freighter",
        "Empty": "no crew",
        "Prize": "captured",
        "Unseen": "no lock-on",
    }


def test_a_ship_that_was_scouted_still_counts_when_it_is_lost():
    result = raid(
        at(1, lock_on=["Fang", "Claw"], cue="moving"),
        at(2, destroyed="Fang"),
        at(2, captured="Claw"),
        at(3, lock_on="Claw", cue="shields"),
    )
    assert result.to_dict()["scouted"] == 2


def test_impossible_lock_ons_are_refused():
    result = raid(
        at(1, destroyed=["Fang", "Tug"]),
        at(2, lock_on="Fang", cue="moving"),
        at(2, ship="Tug", lock_on="Claw", cue="moving"),
        at(2, ship="Claw", lock_on="Hood", cue="moving"),
    )
    assert refusals(result) == [
        "T1 Fang is destroyed",
        "T1 Tug is destroyed",
        "O2 only the Federation scouts, and only Klingon ships",
    ]
    assert not standing(result, "Claw")["scouted"]


@pytest.mark.parametrize(
    ("group", "keys", "finding"),
    [
        ("repair", {}, "counts"),
        ("for repairs", {}, "no crew"),
        ("for repairs", {"crew": True}, "counts"),
        ("for repairs", {"operational": True}, "counts"),
        ("for repairs", {"operational": True, "crew": False}, "no crew"),
        ("for repairs", {"operational": False, "crew": True}, "not operational"),
    ],
)
def test_a_ship_in_for_repairs_is_empty_unless_the_list_says_otherwise(group, keys, finding):
    result = raid(at(1, lock_on="Wreck", cue="shields"), ships=[klingon("Wreck", group, **keys)])
    assert standing(result, "Wreck")["scouting"] == finding
