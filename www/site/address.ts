// Reads a widget's attributes and scene from the page's address.

import { codeIn } from '../widget/link.js';

/** Anyone can write a link, so it must not be able to set a style, or an event handler, whose name has no hyphen. */
const SAFE_NAME = /^(?!on[a-z]*$|style$)[a-z][a-z-]*$/;

export function applyQuery(lab: Element, query = location.search): void {
  for (const [name, value] of new URLSearchParams(query)) {
    if (SAFE_NAME.test(name)) lab.setAttribute(name, value);
  }
}

/** The code in the fragment. One that has been cut away altogether is still a damaged link. */
export function codeInAddress(): string | undefined {
  const code = codeIn(location.hash);
  return code === '' ? 'empty' : code;
}

/** For the frame, whose address is the embedder's: the query and the fragment both become attributes. */
export function followAddress(lab: Element): void {
  const follow = (): void => {
    const code = codeInAddress();
    if (code === undefined) return;
    // The same link, opened again after edits, must count as a change.
    lab.removeAttribute('scene');
    lab.setAttribute('scene', code);
  };
  applyQuery(lab);
  addEventListener('hashchange', follow);
  follow();
}
