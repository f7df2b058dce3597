"""Which switches reach which cells."""

import itertools

import attrs

from dungeon.model.grid import Cell, around, flood


@attrs.frozen(eq=False)
class Wiring:
    """The ids of the switches in each cell, and of those that touch each wire's network."""

    switches: dict[Cell, frozenset[int]]
    networks: dict[Cell, frozenset[int]]

    def beside(self, cell: Cell) -> set[int]:
        """Return the switches in the cell's neighbours."""
        return {switch for near in around(cell) for switch in self.switches.get(near, ())}

    def feeders(self, cell: Cell) -> set[int]:
        """Return the switches beside the cell or beside a wire that leads to it."""
        return self.beside(cell).union(*[self.networks.get(near, ()) for near in around(cell)])

    def some_feeders(self, cell: Cell, enough: int) -> set[int]:
        """Return all its feeders or else at least `enough`, at a cost that no network can raise."""
        tables = (self.switches, self.networks)
        groups = [table.get(near, ()) for near in around(cell) for table in tables]
        return {switch for group in groups for switch in itertools.islice(group, enough)}


def trace_wires(wires: set[Cell], switches: dict[int, Cell]) -> Wiring:
    """Join neighbouring wires into networks."""
    stacks: dict[Cell, list[int]] = {}
    for switch, cell in switches.items():
        stacks.setdefault(cell, []).append(switch)
    wiring = Wiring({cell: frozenset(ids) for cell, ids in stacks.items()}, {})
    untraced = set(wires)
    while untraced:
        network = flood([untraced.pop()], lambda wire: wires.intersection(around(wire)))
        untraced.difference_update(network)
        touching = frozenset(switch for wire in network for switch in wiring.beside(wire))
        wiring.networks.update(dict.fromkeys(network, touching))
    return wiring
