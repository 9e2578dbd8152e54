// Two operations on lists that browsers have only lately learned.

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export const sum = (items, amountOf) => items.reduce((total, item) => total + amountOf(item), 0);
