"""The course of a game over time, as the replay page and the plots both show it."""

from importlib import import_module

from des.core.result import Result
from des.reports.course.parts import Course


def course_of(result: Result, *, charted: bool = True) -> Course:
    """Each kind of scenario has a module here, which is imported only when a game of it is drawn.

    Charts need all of a game's events. Without them, the result may hold any part of those.
    """
    course: Course = import_module(f"{__name__}.{result.scenario.kind}").course(result, charted=charted)
    return course
