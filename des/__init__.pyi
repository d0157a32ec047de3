from .aliases import BattleOrder, BattleShip, RaidOrder, RaidShip
from .analysis.odds.odds import Odds, odds
from .analysis.questions.advice import advise
from .analysis.questions.chase import chase
from .analysis.questions.compare import compare
from .analysis.questions.distance import distance
from .analysis.questions.find import find
from .analysis.questions.sweep import sweep
from .analysis.questions.tow import tow
from .analysis.questions.track import track
from .battle.scenario import Battle
from .battle.ships import Design, Side
from .core.errors import IllegalMove, InputError, ScenarioError
from .core.events import Event
from .core.result import Result
from .core.scenario import Scenario
from .files.load import edit, load
from .files.save import save
from .flight.scenario import Flight
from .flight.tables import Arrive, Catch, Link, Order, Rules, Ship, Terrain, Weapon
from .game import Game, run
from .raid.scenario import Raid

__all__ = ["Event", "Game", "IllegalMove", "InputError", "Odds", "Result", "Scenario", "ScenarioError"]
__all__ += ["Arrive", "Catch", "Flight", "Link", "Order", "Rules", "Ship", "Terrain", "Weapon"]
__all__ += ["Battle", "BattleOrder", "BattleShip", "Design", "Raid", "RaidOrder", "RaidShip", "Side"]
__all__ += ["distance", "edit", "load", "run", "save", "track"]
__all__ += ["advise", "chase", "compare", "find", "odds", "sweep", "tow"]
