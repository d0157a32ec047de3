"""Pilots give orders under the same rules as anyone, and draw no dice.

A `pilot` turns an `observation` into a plan, by `pursue`, `evade` or `tow`. Those decide what to aim at
and how to arrive, and `planning` finds the course.
"""
