"""Pilots: they plan in closed form, give orders under the same rules as anyone, and draw no dice.

Read from the top down:

- `crew` wakes each pilot, sits it in a `seat`, and hands on the orders of its `plan`.
- `pursue`, `evade` and `tow` decide what to aim at and how to arrive. `grapple`, `follow` and `cruise` are
  the parts that they share.
- `intercept` searches ways of coming about, for a quarry that `forecast` predicts.
- `wedge` finds the earliest catch with one turn at most, from one `pose`.
- `throttle` picks the speeds that go exactly that far.
"""
