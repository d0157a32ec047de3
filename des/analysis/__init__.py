"""Odds, sweeps and regression checks: the same code for every kind of scenario."""
