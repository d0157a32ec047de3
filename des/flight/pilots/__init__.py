"""Pilots: they plan in closed form, give orders under the same rules as anyone, and draw no dice.

Read from the top down:

- `crew` wakes each `pilot`, which looks out from its `seat` and makes a `plan`, and hands on the orders.
- `pursue`, `evade` and `tow` decide what to aim at and how to arrive. `grapple`, `follow` and `cruise` are
  the parts that they share.
- `intercept` searches ways of coming about, for a quarry that `forecast` predicts.
- `wedge` finds the earliest catch with one turn at most, from one `pose`.
- `throttle` picks the speeds, of those that its `gear` allows, that go exactly that far.
- `lookout` says whether a path meets solid terrain.
"""
