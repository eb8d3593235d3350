"""The most that a file may hold. Each is far above real use, and bounds the work that a file can cause."""

LARGEST_FILE = 1_000_000  # bytes
DEEPEST = 40  # lists and keys inside each other
MOST_VALUES = 200_000  # once YAML aliases are unfolded
MOST_CHARACTERS = 2_000_000  # likewise
MOST_SLOW_VALUES = 30_000  # within the cells of a spreadsheet, or in YAML that only the slower parser reads
MOST_ROWS = 2000  # of a spreadsheet
MOST_COLUMNS = 100
LONGEST_TEXT = 400
MOST_PIECES = 1000
MOST_KIT_PIECES = 600
MOST_MODELS = 200  # in one team
MOST_OUTLINE_POINTS = 200
LARGEST_BOARD = 240.0  # inches along a side
MOST_EVENT_TABLES = 200
MOST_STOCK_A_TABLE = 50  # pieces, in a stock that is larger than a kit may be
MOST_ROUNDS = 20
MOST_EB = 100_000
MOST_BUILT_POINTS = 10_000  # of a classic force that is built
TALLEST_PIECE = 60.0  # inches
MOST_UPPER_FLOORS = 12
MOST_ROOMS, MOST_OPENINGS, MOST_CORNERS, MOST_FLOORS, MOST_SQUARES = 200, 1000, 2000, 12, 20_000  # of a floor plan
