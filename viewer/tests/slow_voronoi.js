// Voronoi worked out the obvious way from a replay's own numbers, to hold the page against.

/** For each turn, the units after its move: { seat, id, x, y, cause }. */
export function unitsOf(turns) {
  let units = new Map();
  return turns.map(({ state }) => {
    units = new Map([...units].filter(([, unit]) => !unit.cause));
    state.changed.forEach((army, seat) => {
      for (const [id, x, y] of army) units.set(`${seat} ${id}`, { seat, id, x, y });
    });
    for (const { seat, id, cause } of state.losses) {
      units.set(`${seat} ${id}`, { ...units.get(`${seat} ${id}`), cause });
    }
    return [...units.values()].sort((one, other) => one.seat - other.seat || one.id - other.id);
  });
}

/** Row by row: the seat plus 1, or 0. */
export const ownersOf = (units, size) =>
  Array.from({ length: size * size }, (_, at) => {
    let [least, owner] = [Infinity, 0];
    for (const { seat, x, y } of units) {
      const gap = (Math.floor(x) - (at % size)) ** 2 + (Math.floor(y) - Math.floor(at / size)) ** 2;
      if (gap < least) [least, owner] = [gap, seat + 1];
      else if (gap === least && owner !== seat + 1) owner = 0;
    }
    return owner;
  });

/** For each cell that is joined to its owner's home, the fewest steps there. */
export function stepsHome(owners, size) {
  const homes = [0, size * (size - 1), size * size - 1, size - 1];
  const steps = new Map(homes.filter((at, seat) => owners[at] === seat + 1).map((at) => [at, 0]));
  for (const [at, count] of steps) {
    for (const dx of [-1, 0, 1].filter((dx) => (at % size) + dx >= 0 && (at % size) + dx < size)) {
      for (const next of [at + dx - size, at + dx, at + dx + size]) {
        if (owners[next] === owners[at] && !steps.has(next)) steps.set(next, count + 1);
      }
    }
  }
  return steps;
}
