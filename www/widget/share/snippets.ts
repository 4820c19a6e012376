// A scene as a link, as HTML for another page, and as a page of its own.

import { home } from '../home.js';
import { encodeLink } from '../link.js';
import { attributeName } from '../parameters.js';
import { checkSize } from '../scene.js';
import type { Session } from '../session.js';

export type Attributes = Record<string, string>;

export interface Shared {
  /** The whole scene. */
  code: string;
  /** The same, in a form that a person can change: parameters by name, and a code only for the rest. */
  attributes: Attributes;
}

export async function describeScene(session: Session, fromNow: boolean): Promise<Shared> {
  const scene = session.scene(fromNow);
  if (fromNow) checkSize(JSON.stringify(scene).length);
  const attributes: Attributes = { demo: scene.demo };
  for (const [key, value] of Object.entries(scene.parameters)) {
    if (value !== session.demo.parameters[key].default) attributes[attributeName(key)] = String(value);
  }
  // A reader who scrolls past must not paint with the tool that the author happened to hold.
  delete attributes.tool;
  if (scene.edits !== undefined || scene.moment) attributes.scene = await encodeLink({ ...scene, parameters: {} });
  return { code: await encodeLink(scene), attributes };
}

function escapeText(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');
}

function element(attributes: Attributes): string {
  const pairs = Object.entries(attributes).map(([name, value]) => (value ? `${name}="${escapeText(value)}"` : name));
  return `<motion-lab ${pairs.join(' ')}></motion-lab>`;
}

/** The code goes after the `#`, which no server sees, and so none can find too long. */
export function link(site: string, demo: string, code: string): string {
  return `${site}${demo}/index.html#scene=${code}`;
}

/** A program that was bundled with the package has no script to point to, and its pages need only the element. */
export function scriptSnippet(attributes: Attributes): string {
  if (!home.script && !home.source) return element(attributes);
  return `<script src="${escapeText(home.script ?? 'motionlab.js')}"></script>\n${element(attributes)}`;
}

export function frameSnippet(site: string, title: string, { scene, ...attributes }: Attributes): string {
  const address = `${site}embed/index.html?${new URLSearchParams(attributes)}${scene ? `#scene=${scene}` : ''}`;
  const size = `width="100%" height="${attributes.controls === 'none' ? 420 : 700}" style="max-height: 95vh"`;
  return `<iframe src="${escapeText(address)}" title="${escapeText(title)}" ${size} frameborder="0" allowfullscreen></iframe>`;
}

export function offlinePage(title: string, attributes: Attributes, source: string): string {
  // Either of these would end the script early, or keep it from ending. Both occur only in strings and patterns.
  const script = source.replace(/<(?=\/script|!--)/gi, '\\x3C');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${escapeText(title)}</title>
<link rel="icon" href="data:,">
<style>body { margin: 0 } motion-lab { height: 100dvh; --motion-lab-radius: 0 }</style>
${element({ ...attributes, gestures: 'greedy', fill: '' })}
<script>${script}</script>
</html>
`;
}
