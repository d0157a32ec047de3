"""What `des campaign` prints."""

from collections.abc import Iterator, Sequence

from des.battle.campaign import Campaign
from des.core.result import Sheet
from des.core.words import counted, listed
from des.reports.text import table


def battle_line(campaign: Campaign, number: int) -> str:
    record = campaign.fought[number - 1]
    end = f"{record.winner} holds the field" if record.winner else "nobody holds the field"
    recovered = f" and recovers {counted(record.recovered, 'hulk')}" if record.recovered else ""
    losses = [
        f"{side.name} {lost} of {ships}"
        for side, lost, ships in zip(campaign.scenario.all_sides, record.lost, record.ships, strict=True)
    ]
    return (
        f"Battle {number}, {counted(record.turn, 'turn')}: {end}{recovered}. Ships lost: {', '.join(losses)}."
    )


def standing(campaign: Campaign) -> Iterator[str]:
    """The ships that are left, and who has won."""
    rows: list[Sequence[str | int]] = []
    for side in campaign.scenario.all_sides:
        for ship in map(campaign.scenario.fitted, campaign.survivors_of(side)):
            craft = ship.fighters or 0, ship.bombers or 0
            rows.append((ship.name, side.name, campaign.power_of(ship), ship.power or 0, *craft))
    if rows:
        yield ""
        yield from table(
            Sheet("Survivors, after repairs", ("Ship", "Side", "PU", "Of", "Fighters", "Bombers"), rows)
        )
    yield ""
    if spent := [side.name for side in campaign.spent_sides]:
        yield f"No ships are left to {listed(spent, 'or')}."
    fields = ", ".join(f"{name} {wins}" for name, wins in campaign.wins.items())
    verdict = f"{campaign.winner} wins the campaign" if campaign.winner else "The campaign is drawn"
    yield f"{verdict}. Fields held: {fields}."
    yield f"Seed {campaign.seed}: --seed {campaign.seed} plays this campaign again."
