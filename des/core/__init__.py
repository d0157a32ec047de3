"""What every rule set shares: the clock, the dice, the event log, and checked values."""
