// Values as the console would print them, on one short line.

const MOST_ITEMS = 12;
const DEEPEST = 2;

function list(items: string[], count: number): string {
  return [...items, ...(count > items.length ? [`… ${count - items.length} more`] : [])].join(', ');
}

/** An object's own properties, then those that its class gives by getters, as the engines' classes give all theirs. */
function namesOf(value: object): string[] {
  const names = new Set(Object.keys(value));
  for (let at = Object.getPrototypeOf(value); at && at !== Object.prototype; at = Object.getPrototypeOf(at)) {
    for (const [name, { get }] of Object.entries(Object.getOwnPropertyDescriptors(at))) if (get) names.add(name);
  }
  return [...names];
}

/** A getter may throw, as those of a freed object do. */
function describeProperty(value: object, name: string, depth: number): string {
  try {
    return `${name}: ${describe(Reflect.get(value, name), depth)}`;
  } catch {
    return `${name}: (unreadable)`;
  }
}

export function describe(value: unknown, depth = 0): string {
  if (typeof value === 'string') return depth === 0 ? value : `'${value}'`;
  if (typeof value === 'function') return `[function ${value.name}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  if (value instanceof Date || value instanceof RegExp) return String(value);
  const kind = value.constructor?.name;
  const prefix = kind === undefined || kind === 'Object' || kind === 'Array' ? '' : `${kind} `;
  if (depth > DEEPEST) return `${prefix}…`;
  if (Array.isArray(value) || ArrayBuffer.isView(value) || value instanceof Set || value instanceof Map) {
    const all = ('size' in value ? [...value] : value) as ArrayLike<unknown>;
    const items = Array.from({ length: Math.min(all.length, MOST_ITEMS) }, (_, i) => describe(all[i], depth + 1));
    return `${prefix}[${list(items, all.length)}]`;
  }
  const names = namesOf(value);
  const items = names.slice(0, MOST_ITEMS).map((name) => describeProperty(value, name, depth + 1));
  return names.length === 0 ? `${prefix}{}` : `${prefix}{ ${list(items, names.length)} }`;
}
