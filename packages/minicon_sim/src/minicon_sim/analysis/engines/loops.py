"""The searches' inner loops, written once in the Python that Numba can compile.

The readable engine runs them as they are. None may call another, or read another file's constant.
"""

import heapq

from minicon_sim.analysis.engines.interface import Ints

# A side's points for a match are halves, so that all sums are whole numbers.
LOSS, DRAW, WIN = range(3)
# The columns of `add_up`'s sums. In a match, a category has n appearances worth p points in all.
N, P, NN, NP, PP = range(5)
SUMS = 5
# Added to the number of an example in which both sides field the category, to rank it last.
MIRRORED = 1 << 40
NO_EXAMPLE = 2 * MIRRORED


def judge(healths: Ints, attackers: int, defenders: int, points: Ints) -> None:
    """Fill `points` with the attacker's in each match."""
    entry = 0
    for match in range(len(points)):
        lead = 0
        for slot in range(attackers + defenders):
            if healths[entry]:
                lead += 1 if slot < attackers else -1
            entry += 1
        points[match] = WIN if lead > 0 else LOSS if lead < 0 else DRAW


def arrange(
    combinations: Ints, size: int, orders: tuple[int, int], row: Ints, own: int, picks: Ints
) -> None:
    """Fill `picks` with copies of `row`, each with one order of one combination at `own`.

    The orders are those numbered from `orders[0]` up to `orders[1]`.
    """
    entry = 0
    for start in range(0, len(combinations), size):
        for order in range(orders[0], orders[1]):
            for slot in range(len(row)):
                picks[entry + slot] = row[slot]
            # The order's number, digit by digit, says where each next minicon is swapped in.
            rest, front = order, entry + own
            for slot in range(size):
                rest, other = divmod(rest, slot + 1)
                picks[front + slot] = picks[front + other]
                picks[front + other] = combinations[start + slot]
            entry += len(row)


def keep_best(
    picks: Ints, healths: Ints, points: Ints, own: int, size: int, choices: int, top: int
) -> list[tuple[int, int, int, int]]:
    """Return the best matches, as survivors, health left, minus the lineup's code, and points.

    A code is the picks as digits in base `choices`, so ties go to the earlier in roster order.
    """
    width = len(picks) // len(points)
    best = [(0, 0, 0, 0) for _ in range(0)]  # Numba needs to be shown the type of an empty list.
    for match in range(len(points)):
        survivors = health = code = 0
        for entry in range(match * width + own, match * width + own + size):
            survivors += healths[entry] > 0
            health += healths[entry]
            code = code * choices + picks[entry]
        if len(best) < top:
            heapq.heappush(best, (survivors, health, -code, points[match]))
        elif (survivors, health, -code, points[match]) > best[0]:
            heapq.heapreplace(best, (survivors, health, -code, points[match]))
    return best


def count_values(values: Ints, counts: Ints, examples: Ints) -> None:
    """Count the matches that have each value, and note the first of each."""
    for match in range(len(values)):
        counts[values[match]] += 1
        examples[values[match]] = min(examples[values[match]], match)


def add_up(
    picks: Ints, size: int, categories: Ints, points: Ints, whole: int, totals: Ints
) -> None:
    """Add each match to the sums of every category in it, and note examples.

    `categories` has three entries for each minicon in each slot. The attacker has `points`, and
    the defender the rest of `whole`. `totals` is the sums, the examples and two scratch lists.
    """
    sums, examples, attackers, defenders = totals
    for match in range(len(points)):
        start, won, lost = match * 2 * size, points[match], whole - points[match]
        for slot in range(size):
            left = (picks[start + slot] * size + slot) * 3
            right = (picks[start + size + slot] * size + slot) * 3
            for kind in range(3):
                attackers[categories[left + kind]] += 1
                defenders[categories[right + kind]] += 1
        for entry in range(2 * size):
            at = (picks[start + entry] * size + (entry if entry < size else entry - size)) * 3
            for kind in range(3):
                category = categories[at + kind]
                ours, theirs = attackers[category], defenders[category]
                attackers[category] = defenders[category] = 0
                n, p = ours + theirs, ours * won + theirs * lost
                sums[category * SUMS + N] += n
                sums[category * SUMS + P] += p
                sums[category * SUMS + NN] += n * n
                sums[category * SUMS + NP] += n * p
                sums[category * SUMS + PP] += p * p
                if n and whole == WIN:
                    result = category * 3 + (won if ours >= theirs else lost)
                    rank = match + (MIRRORED if ours and theirs else 0)
                    examples[result] = min(examples[result], rank)
