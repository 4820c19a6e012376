// A scene as text for a URL or an attribute: the format's number, a dot, then its JSON, deflated, in base64url.
// Deflate's checksum is what tells a damaged link from a whole one.

import * as check from '../api/arguments.js';
import { fromBase64, toBase64 } from '../api/base64.js';
import { MotionlabError } from '../api/error.js';
import type { Scene } from './contract.js';
import { checkSize, LARGEST_SCENE, parseJson } from './scene.js';

const FORMAT = 1;
/** A quarter of a kilobyte inflates to a quarter of a megabyte at most, so the limit is noticed in time. */
const SLICE = 256;

/** The code in a whole address, if it has one. */
export function codeIn(address: string): string | undefined {
  return /[#?&]scene=([^&#]*)/.exec(address)?.[1];
}

export async function encodeLink(scene: Scene): Promise<string> {
  const stream = new Blob([JSON.stringify(scene)]).stream().pipeThrough(new CompressionStream('deflate'));
  const base64 = toBase64(new Uint8Array(await new Response(stream).arrayBuffer()));
  return `${FORMAT}.${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

/** It stops once it has more than a scene may hold. */
async function inflate(bytes: Uint8Array<ArrayBuffer>): Promise<Blob> {
  let at = 0;
  const slices = new ReadableStream<BufferSource>({
    pull(output) {
      if (at >= bytes.length) output.close();
      else output.enqueue(bytes.slice(at, at + SLICE));
      at += SLICE;
    },
  });
  const reader = slices.pipeThrough(new DecompressionStream('deflate')).getReader();
  const parts: BlobPart[] = [];
  for (let size = 0; size <= LARGEST_SCENE; ) {
    const { done, value } = await reader.read();
    if (done) break;
    parts.push(value);
    size += value.length;
  }
  await reader.cancel();
  return new Blob(parts);
}

/** Reads a code, an address that holds one, or plain JSON. What comes out is not yet known to be a scene. */
export async function decodeLink(link: string): Promise<unknown> {
  if (link.trimStart().startsWith('{')) return parseJson(link);
  // Mail wraps long lines, and a link in a sentence picks up the punctuation after it.
  const code = (codeIn(link) ?? link).replace(/\s|%20|%0[AD]/gi, '');
  const [, format, body] = /^(\d{1,6})\.([\w-]+)[.,;:!?)\]>"'=]*$/.exec(code) ?? [];
  if (Number(format) > FORMAT) {
    throw new MotionlabError('parse', `scene link has format ${format}, which needs a newer motionlab than this`);
  }
  const damaged = new MotionlabError('parse', 'scene link is damaged: it may have been cut short or altered');
  if (Number(format) !== FORMAT) throw damaged;
  let json: Blob;
  try {
    json = await inflate(fromBase64(body.replaceAll('-', '+').replaceAll('_', '/')));
  } catch {
    throw damaged;
  }
  checkSize(json.size);
  return parseJson(check.text('scene', new Uint8Array(await json.arrayBuffer())));
}
