"""What the player can see, by symmetric shadowcasting."""

from collections.abc import Callable, Iterator

from dungeon.model.grid import Cell

# For each quarter of the view, the step away from the player and the step along a row.
_QUARTERS = (((0, -1), (1, 0)), ((0, 1), (1, 0)), ((-1, 0), (0, 1)), ((1, 0), (0, 1)))


def visible(origin: Cell, radius: int, is_opaque: Callable[[Cell], bool]) -> Iterator[Cell]:
    """Yield the cells in view within a square, some twice. What is opaque is seen, but not past."""
    yield origin
    for (out_x, out_y), (side_x, side_y) in _QUARTERS:
        # A row is its depth, and the slopes between which light reaches it, each as a fraction.
        rows = [(1, -1, 1, 1, 1)]
        for depth, low, low_by, high, high_by in rows:
            if depth > radius:
                continue
            first = (2 * depth * low + low_by) // (2 * low_by)
            last = -((high_by - 2 * depth * high) // (2 * high_by))
            x, y, was_opaque = origin[0] + depth * out_x, origin[1] + depth * out_y, None
            for place in range(first, last + 1):
                cell = x + place * side_x, y + place * side_y
                opaque = is_opaque(cell)
                if opaque or (place * low_by >= depth * low and place * high_by <= depth * high):
                    yield cell
                if was_opaque and not opaque:
                    low, low_by = 2 * place - 1, 2 * depth
                elif was_opaque is False and opaque:
                    rows.append((depth + 1, low, low_by, 2 * place - 1, 2 * depth))
                was_opaque = opaque
            if was_opaque is False:
                rows.append((depth + 1, low, low_by, high, high_by))
