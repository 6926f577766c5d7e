export type NonEmpty<Item> = [Item, ...Item[]];

/** Map.groupBy, which Node 20 lacks. */
export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, NonEmpty<Item>> {
  const groups = new Map<Key, NonEmpty<Item>>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function chunks<Item>(items: readonly Item[], size: number): Item[][] {
  const count = Math.ceil(items.length / size);
  return Array.from({ length: count }, (_, index) => items.slice(index * size, (index + 1) * size));
}

export function distinct<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)];
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function lastOf<Item>(items: NonEmpty<Item>): Item {
  return items.at(-1) ?? items[0];
}

export function isNonEmpty<Item>(items: Item[]): items is NonEmpty<Item> {
  return items.length > 0;
}

/**
 * `{ ...base, ...more }`, for loops over calls. In Node 20 a literal that starts with a spread and
 * adds to it gets a hidden class of its own every time, which slows all the code that reads it.
 */
export function extend<Base extends object, More extends object>(
  base: Base,
  more: More,
): Omit<Base, keyof More> & More {
  return Object.assign({}, base, more);
}
