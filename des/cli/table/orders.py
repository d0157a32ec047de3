"""Reading a typed line of orders: who, the action, its words, and when."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from des.cli.table.referee import Referee
from des.cli.table.words import Vocabulary
from des.core.clock import Moment
from des.core.errors import InputError
from des.core.forms import InvalidValue, Time
from des.core.words import fold_key, nearest, shown, suggest
from des.game import Game

_TIME = re.compile(r"[0-9][0-9.]*")


class Phrase(NamedTuple):
    who: list[str]
    action: str
    words: list[str]
    at: Moment | None


class OrderReader:
    def __init__(self, referee: Referee, vocabulary: Vocabulary, commands: Sequence[str]) -> None:
        self._referee, self._vocabulary, self._commands = referee, vocabulary, commands

    def names_a_ship(self, words: list[str]) -> bool:
        """Whether a phrase starts with a name and an action. So a ship may be called Go, or Fire."""
        return len(words) > 1 and self._vocabulary.is_name(words[0]) and self._is_action(words[1])

    def read(
        self, game: Game, phrases: list[list[str]], asked: str | None
    ) -> tuple[list[dict[str, Any]], bool]:
        """The orders, and whether they are all for the asked ship because they name no other."""
        who, is_answer = [asked] if asked else [], bool(asked)
        orders = []
        for phrase in (self._phrase(game, words) for words in phrases):
            # A phrase that names nobody is for the same ships as the one before.
            who, is_answer = phrase.who or who, is_answer and not phrase.who
            orders += self._referee.orders(game, who, *phrase[1:])
        return orders, is_answer

    def _is_action(self, word: str) -> bool:
        return fold_key(word) in self._referee.actions

    def _phrase(self, game: Game, words: list[str]) -> Phrase:
        at = None
        if times := [
            n for n, (word, time) in enumerate(pairwise(words)) if word == "at" and _TIME.fullmatch(time)
        ]:
            n = times[-1]
            time, words = words[n + 1], [*words[:n], *words[n + 2 :]]
            # For an order, a turn alone is its start.
            at = moment(time if "." in time else f"{time}.1", self._referee)
        first = int(self.names_a_ship(words))
        n = next((n for n in range(first, len(words)) if self._is_action(words[n])), len(words))
        who = [word for word in words[:n] if word != "and"]
        if unknown := [word for word in who if not self._vocabulary.is_name(word)]:
            raise InputError(self._suggestion(game, who, unknown, has_action=n < len(words)))
        if n == len(words):
            raise InputError(f"Say what it is to do. {suggest('', self._referee.known_actions(game))}")
        # "fire at Hare" is "fire Hare".
        rest = words[n + 1 :]
        return Phrase(who, fold_key(words[n]), rest[1:] if rest[:1] == ["at"] and rest[1:] else rest, at)

    def _suggestion(self, game: Game, who: list[str], unknown: list[str], *, has_action: bool) -> str:
        word, ships, actions = unknown[0], self._referee.ships(game), self._referee.known_actions(game)
        if has_action and not nearest(word, actions):
            return f"There is no ship named {shown(' '.join(who))}. {suggest(' '.join(who), ships)}"
        if word == "turn" and "steer" in actions:
            return 'A ship turns by steering. Did you mean "steer"?'
        if word != who[0]:
            return f"{shown(word)} is not an order. {suggest(word, actions)}"
        meant = nearest(word, [*self._commands, *ships]) or nearest(word, actions)
        fix = f'Did you mean "{meant}"?' if meant else "Type help for the list."
        return f"{shown(word)} is not an order, a ship or a command. {fix}"


def moment(text: str, referee: Referee) -> Moment:
    try:
        return Time(referee.per_turn).parse(text)
    except InvalidValue as invalid:
        raise InputError("{}. {}".format(*invalid.args)) from None
