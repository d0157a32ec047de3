"""Reading a typed line of orders: who, the action, its words, and when."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from des.core.clock import Moment
from des.core.errors import InputError
from des.core.forms import InvalidValue, Time
from des.core.words import fold_key, nearest, shown, suggest
from des.table.referee import Referee
from des.table.vocabulary import Quoted, Vocabulary

_TIME = re.compile(r"[0-9][0-9.]*")


class Phrase(NamedTuple):
    who: list[str]
    action: str
    words: list[str]
    at: Moment | None


class OrderReader:
    def __init__(self, referee: Referee, commands: Sequence[str]) -> None:
        self.referee, self._commands = referee, commands
        self.vocabulary = Vocabulary(referee.names(), referee.actions)
        # A game master who is shown one side's view may still order ships that the side has not seen.
        self._takes_any_name = referee.has_secrets and referee.is_master

    def names_a_ship(self, words: list[str]) -> bool:
        """Whether a phrase starts with a name and an action. So a ship may be called Go, or Fire."""
        return len(words) > 1 and self.vocabulary.is_name(words[0]) and self._is_action(words[1])

    def may_be_a_ship(self, words: list[str]) -> bool:
        """Whether a phrase that starts with # is an order, and not a comment."""
        is_unseen = self._takes_any_name and words[0] != "#" and any(map(self._is_action, words[1:2]))
        return self.vocabulary.is_name(words[0]) or is_unseen

    def read(self, line: str) -> tuple[list[dict[str, Any]], bool]:
        """The orders, and whether they are all for the asked ship because they name no other."""
        asked = self.referee.asked_ship
        who, is_answer = [asked] if asked else [], bool(asked)
        orders = []
        for phrase in map(self._phrase, self.vocabulary.phrases(line)):
            # A phrase that names nobody is for the same ships as the one before.
            who, is_answer = phrase.who or who, is_answer and not phrase.who
            orders += self.referee.orders(who, *phrase[1:])
        return orders, is_answer

    def cancelling(self, words: list[str]) -> tuple[str, str | None]:
        """The ship or side that follows `cancel`, and the action if one is named."""
        if not words:
            raise InputError("Say whose orders, as in: cancel SHIP, or cancel SHIP ACTION.")
        has_action = len(words) > 1 and self._is_action(words[-1])
        who = words[:-1] if has_action else words
        if not self.vocabulary.is_name(name := " ".join(who)):
            unknown = [word for word in who if not self.vocabulary.is_name(word)] or who
            raise InputError(self._suggestion(who, unknown, has_action=unknown[0] == who[0]))
        return name, fold_key(words[-1]) if has_action else None

    def _is_action(self, word: str) -> bool:
        return not isinstance(word, Quoted) and fold_key(word) in self.referee.actions

    def _phrase(self, words: list[str]) -> Phrase:
        words, at = self._without_time(words)
        first = int(self.names_a_ship(words))
        n = next((n for n in range(first, len(words)) if self._is_action(words[n])), len(words))
        who = [word for word in words[:n] if word != "and" or self.vocabulary.is_name(word)]
        unknown = [word for word in who if not self.vocabulary.is_name(word)]
        if unknown and not (self._takes_any_name and n < len(words)):
            raise InputError(self._suggestion(who, unknown, has_action=n < len(words)))
        if n == len(words):
            raise InputError(f"Say what it is to do. {suggest('', self.referee.known_actions())}")
        action, rest = fold_key(words[n]), words[n + 1 :]
        # "fire at Hare" is "fire Hare".
        if len(rest) > 1 and _is_at(rest[0]) and action not in self.referee.placing:
            is_a_ship = self.vocabulary.is_name("at") and not self.vocabulary.is_name(rest[1])
            rest = rest if is_a_ship else rest[1:]
        return Phrase(who, action, rest, at)

    def _without_time(self, words: list[str]) -> tuple[list[str], Moment | None]:
        pairs = enumerate(pairwise(words))
        times = [n for n, (word, time) in pairs if _is_at(word) and _TIME.fullmatch(time)]
        # In "set at 1010" the number is a hex. A time then has its point, or comes after the hex.
        placing = next((n for n, word in enumerate(words) if word in self.referee.placing), len(words))
        place = next((n for n in range(placing, len(words)) if _is_at(words[n])), None)
        if not (times := [n for n in times if n != place or "." in words[n + 1]]):
            return words, None
        n, time = times[-1], words[times[-1] + 1]
        # For an order, a turn alone is its start.
        return [*words[:n], *words[n + 2 :]], moment(time if "." in time else f"{time}.1", self.referee)

    def _suggestion(self, who: list[str], unknown: list[str], *, has_action: bool) -> str:
        word, ships, actions = unknown[0], self.referee.ships(), self.referee.known_actions()
        if has_action and not nearest(word, actions):
            return f"There is no ship named {shown(' '.join(who))}. {suggest(' '.join(who), ships)}"
        if word == "turn" and "steer" in actions:
            return 'A ship turns by steering. Did you mean "steer"?'
        if word != who[0]:
            return f"{shown(word)} is not an order. {suggest(word, actions)}"
        meant = nearest(word, [*self._commands, *ships]) or nearest(word, actions)
        fix = f'Did you mean "{meant}"?' if meant else "Type help for the list."
        return f"{shown(word)} is not an order, a ship or a command. {fix}"


def _is_at(word: str) -> bool:
    # A ship that is called At has its own spelling by now.
    return word.lower() == "at" and not isinstance(word, Quoted)


def moment(text: str, referee: Referee) -> Moment:
    try:
        return Time(referee.per_turn).parse(text)
    except InvalidValue as invalid:
        raise InputError("{}. {}".format(*invalid.args)) from None
