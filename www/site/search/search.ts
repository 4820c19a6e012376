// The script of the manual and the reference. The index, and the library that reads it, load when the box is first used.

const form = document.querySelector('.search') as HTMLFormElement;
const box = form.querySelector('input') as HTMLInputElement;
const list = form.querySelector('ul') as HTMLElement;
const status = form.querySelector('[role="status"]') as HTMLElement;
let loading: Promise<(query: string) => HTMLElement[]> | undefined;

async function show(): Promise<void> {
  loading ??= import('./results.js').then(({ loadSearch }) => loadSearch(new URL('..', import.meta.url)));
  const find = await loading.catch(() => {
    loading = undefined;
    return undefined;
  });
  const query = box.value.trim();
  const items = find && query ? find(query) : [];
  list.replaceChildren(...items);
  if (!query) status.textContent = '';
  else if (!find) status.textContent = 'The index could not be loaded. Check your connection.';
  else if (items.length === 0) status.textContent = `Nothing has “${query}”.`;
  else status.textContent = items.length === 1 ? '1 place' : `${items.length} places`;
}

function clear(): void {
  box.value = '';
  show();
}

box.addEventListener('focus', show);
box.addEventListener('input', show);
// A link to another part of this page would leave the list open.
list.addEventListener('click', ({ ctrlKey, metaKey }) => ctrlKey || metaKey || clear());
form.addEventListener('submit', async (event) => {
  event.preventDefault();
  await show();
  list.querySelector('a')?.click();
});
form.addEventListener('keydown', (event) => {
  const stops = [box, ...list.querySelectorAll('a')];
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === 'Escape') {
    clear();
    box.focus();
  } else if (by) {
    event.preventDefault();
    stops[stops.indexOf(event.target as HTMLInputElement) + by]?.focus();
  }
});
addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target === box || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  box.focus();
});
form.inert = false;
