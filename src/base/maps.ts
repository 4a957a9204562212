/** Appends a value to the list that a map holds under a key, and returns that list's new length. */
export function addTo<K, V>(map: Map<K, V[]>, key: K, value: V): number {
  const list = map.get(key) ?? [];
  map.set(key, list);
  return list.push(value);
}
