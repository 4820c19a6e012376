// Until someone asks for it, a program is a listing in the page, and the editor is not loaded.

import type { Playground } from './playground.js';

/** How far into a listing's text the selection ends. */
function caretIn(listing: Element): number {
  const { focusNode, focusOffset = 0 } = getSelection() ?? {};
  if (!focusNode || !listing.contains(focusNode)) return 0;
  const before = new Range();
  before.setStart(listing, 0);
  before.setEnd(focusNode, focusOffset);
  return before.toString().length;
}

export function setUpPlayground(root: HTMLElement): void {
  let playground: Playground | undefined;
  async function use(action: (playground: Playground) => unknown): Promise<void> {
    const loaded = await import('./playground.js').catch(() => undefined);
    const status = root.querySelector('[role="status"]') as HTMLElement;
    if (!loaded) return status.replaceChildren('The editor could not be loaded. Check your connection, and reload');
    playground ??= new loaded.Playground(root);
    action(playground);
  }

  const listing = root.querySelector('.source pre') as HTMLElement;
  listing.addEventListener('click', () => {
    // Someone who has selected some of the text wants to copy it.
    if (getSelection()?.isCollapsed === false) return;
    const caret = caretIn(listing);
    use(({ editor }) => editor.focus(caret));
  });
  const actions: Record<string, (playground: Playground) => unknown> = {
    run: (playground) => playground.run(),
    stop: (playground) => playground.stop(),
    reset: (playground) => playground.reset(),
  };
  for (const button of root.querySelectorAll('button'))
    button.addEventListener('click', () => use(actions[button.value]));
}
