"""The most that a map, a game or a request may ask for. Real maps reach 100 by 100."""

MAX_AREA = 250_000
MAX_ENTITIES = 150_000
MAX_CREATURES = 20_000
MAX_GOAL_DEPTH = 100
MAX_GOAL_PARTS = 10_000
MAX_TEXT_LINES = 400_000

MAX_FIGURE = 10**9
MAX_RUSH_STEPS = 100

MAX_BATTLE_STRIKES = 500_000
MAX_BLAST_CELLS = 2_000_000
MAX_CIRCUIT_LINKS = 1_000_000

MAX_BATCH_ACTIONS = 50_000
MAX_BATCH_ENTITIES = 1_000_000
MAX_SAVE_BYTES = 32 * 2**20

# The cache of routes and the cache of steps each hold this many cells at most, over all games.
MAX_CACHED_CELLS = 300_000
MAX_CACHED_LAYOUTS = 32
MAX_CACHED_LEVELS = 1000
MAX_CACHED_ROOMS = 20_000
MAX_CACHED_PURSUITS = 20_000
MAX_CACHED_SHADOW_BYTES = 8 * 2**20

MAX_SOLVER_SECONDS = 7 * 24 * 3600
MAX_SOLVER_STEPS = 10**12
MAX_SOLVER_MEGABYTES = 2**20
# The most floor that one search over pushes takes in.
MAX_PUZZLE_CELLS = 10_000
MAX_PLAYTEST_GAMES = 10**7
MAX_PLAYTEST_ACTIONS = 10**6
MAX_LEVELS = 10_000
# The width and height that no generated level exceeds.
MAX_LEVEL_SIZE = (48, 32)
MAX_VIEW_RADIUS = 500
# The environment numbers this many targets in range at most.
MAX_TARGETS = 1000
MAX_SHOWN_GOALS = 8
MAX_EXPERT_STEPS = 1_000_000
MAX_OBSERVATION_CHARACTERS = 200_000
# Test levels begin at this seed, so it never changes.
MAX_SPLIT_LEVELS = 10**9
MAX_VECTOR_ENVS = 100_000
MAX_VECTOR_BYTES = 2**31
# The kernel keeps the levels that it meets of a pool this large, until they pass this size.
MAX_SHELF_LEVELS = 10**6
MAX_SHELF_BYTES = 64 * 2**20

# The server keeps this many games, each until it has been idle for this long.
MAX_SERVED_GAMES = 200
MAX_IDLE_SECONDS = 3600
MAX_SERVED_MEGABYTES = 1024
MAX_SERVED_SAVES = 1000
# The searches behind the page's hints and the editor's verdicts.
MAX_PAGE_SEARCH_SECONDS = 10
MAX_WAITING_SEARCHES = 32
# A player can take back this many actions. The server keeps fewer if they pass this size.
MAX_UNDO_STEPS = 1000
MAX_UNDO_BYTES = 4 * 2**20
