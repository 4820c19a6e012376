import type { Crowd, FlowField } from '../../api/index.js';
import type { Archive } from '../../widget/archive.js';

/**
 * Saves or loads a crowd of at most `most` agents, with its grid, and returns what `fields` are now. A snapshot holds
 * only the fields that somebody follows, so the others are made again. One that a snapshot brings is freed with the crowd.
 */
export function keepCrowd(
  archive: Archive,
  { crowd, fields, most }: { crowd: Crowd; fields: FlowField[]; most: number },
  makeField: (index: number) => FlowField,
): FlowField[] {
  const groups = fields.map((field, i) => archive.whole(`group${i}`, crowd.groupOf(field) ?? -1, -1));
  archive.engine('crowd', crowd);
  if (!archive.isLoading) return fields;
  archive.require(crowd.count <= most, 'crowd');
  const followed = crowd.fields();
  const loaded = groups.map((group, i) => followed[group] ?? makeField(i));
  for (const field of fields) if (!loaded.includes(field)) field.free();
  return loaded;
}
