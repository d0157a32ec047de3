"""How pilots plan, in closed form. From the top down:

- `grapple`, `follow` and `cruise` turn a course into a `plan`.
- `intercept` searches ways of coming about, for a target that `forecast` predicts.
- `wedge` finds the earliest catch with one turn at most, from one `pose`.
- `throttle` picks the speeds, among the ship's `options`, that go exactly that far.
- `lookout` says whether a path meets solid terrain.
"""
