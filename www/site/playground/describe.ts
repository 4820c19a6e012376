// Values as the console would print them, on one short line.

const MOST_ITEMS = 12;
const DEEPEST = 2;

function list(items: string[], count: number): string {
  return [...items, ...(count > items.length ? [`… ${count - items.length} more`] : [])].join(', ');
}

export function describe(value: unknown, depth = 0): string {
  if (typeof value === 'string') return depth === 0 ? value : `'${value}'`;
  if (typeof value === 'function') return `[function ${value.name}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  const kind = value.constructor?.name;
  const prefix = kind === undefined || kind === 'Object' || kind === 'Array' ? '' : `${kind} `;
  if (depth > DEEPEST) return `${prefix}…`;
  if (Array.isArray(value) || ArrayBuffer.isView(value) || value instanceof Set || value instanceof Map) {
    const all = ('size' in value ? [...value] : value) as ArrayLike<unknown>;
    const items = Array.from({ length: Math.min(all.length, MOST_ITEMS) }, (_, i) => describe(all[i], depth + 1));
    return `${prefix}[${list(items, all.length)}]`;
  }
  const entries = Object.entries(value);
  const items = entries.slice(0, MOST_ITEMS).map(([key, item]) => `${key}: ${describe(item, depth + 1)}`);
  return `${prefix}{ ${list(items, entries.length)} }`;
}
