"""The most that this package accepts. Each is far above real use."""

MAX_FIGURE = 10**24
MAX_NAME = 200
MAX_TARGETS = 100
MAX_TYPES = 64
# A summoned minicon may summon in turn. The second limit counts them all, for one minicon.
MAX_SUMMON_DEPTH = 8
MAX_SUMMONS = 100
MAX_LINEUP = 100
MAX_ROSTER = 1_000
MAX_SHEET_CELLS = 1_000_000
MAX_UNPACKED_BYTES = 64 * 2**20
MAX_ROUNDS = 10_000
# Each round of a battle counts one step for each minicon, and one for each target of each perk.
MAX_BATTLE_STEPS = 400_000
MAX_KERNEL_FIGURE = 2**63 - 1
MAX_MATCHES = 10**10
MAX_BEST = 10_000
# A database column holds 64 bits.
MAX_STORED_FIGURE = 2**63 - 1
MAX_STORED_LEVEL = 100
MAX_OPPONENTS = 10_000
# Finer shares of a field are rounded, so that weighted points fit in 64 bits.
MAX_TOTAL_WEIGHT = 10**15
MAX_META_LINEUPS = 10**8
MAX_RULED_COMBINATIONS = 200_000
MAX_DRAWS_A_LINEUP = 1_000
MAX_META_SECONDS = 10**7
# Lineups that are all equally good replies to a best mix.
MAX_TIES = 10_000
# These two keep their matches in memory. In a match, each minicon meets each of the other side.
MAX_TUNING_MATCHES = 10**7
MAX_REPORT_MATCHUPS = 25 * 10**6
MAX_REPORT_ROSTER = 100
