"""Every limit on input. They apply alike to files, flags and values built in code."""

FILE_BYTES = 2_000_000
NESTING = 16
NUMBER_CHARACTERS = 30
EXPONENT = 18
NAME_CHARACTERS = 100
TEXT_CHARACTERS = 1_000
PROBLEMS_SHOWN = 100
LOG_BYTES = 4 * 10**9
LOG_LINE_CHARACTERS = 8_000_000

SEED = 2**64
DICE = 200_000

TURNS = 10_000
SHIPS = 200
SHIP_TURNS = 200_000
ORDERS = 10_000
COORDINATE = 10**12

WARP = 1_000
SPEED = WARP**3
TERRAIN = 1_000
LINKS = 1_000
CLASSES = 1_000
WEAPONS = 100
WEAPON_BANDS = 100
TRACTORS = 1_000
POINTS = 10**9

OFFENCE = 200

ROSTER_ROWS = 50_000
# A raid's exact total can have three times as many digits as this, and Python prints no more than 4,300.
DENOMINATOR_DIGITS = 1_000

TRIALS = 10**7
SWEEP_CELLS = 10_000
EXACT_LEAVES = 2_000
FORCED_EXACT_LEAVES = 200_000

# Battles. The power is enough for the most offence and the most defence at once.
POWER = 100_000
CRAFT = 200
DESIGNS = 1_000
BATTLES = 1_000
