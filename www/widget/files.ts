// Files in and out: downloads, and what is picked, dropped or pasted.

import * as check from '../api/arguments.js';
import { MotionlabError } from '../api/index.js';
import { isFramed } from './framed.js';
import { codeIn } from './link.js';

const LARGEST_MEGABYTES = 128;

/** A file, or pasted text, which has no name. */
export interface Brought {
  content: Uint8Array | string;
  name?: string;
}

export interface FileTarget {
  /** There is at least one. A ROS map is two. */
  open(files: Promise<Brought[]>): void;
}

const TYPES: Record<string, string | undefined> = {
  csv: 'text/csv',
  html: 'text/html',
  js: 'text/javascript',
  json: 'application/json',
};

/** Asks the browser to download a file, and returns the file's name. */
export function save(name: string, extension: string, content: Blob | string): string {
  const blob = content instanceof Blob ? content : new Blob([content], { type: TYPES[extension] ?? 'text/plain' });
  const url = URL.createObjectURL(blob);
  const file = `${name}.${extension}`;
  Object.assign(document.createElement('a'), { href: url, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
  return file;
}

/** No page can learn whether a download arrived, and a sandboxed frame's is dropped without a word. */
export function downloadNotice(file: string): string {
  const asked = `Your browser was asked to download ${file}.`;
  return isFramed() ? `${asked} If nothing came, the page round this frame does not allow downloads.` : asked;
}

/** The text of a scene file, a scene link or a saved page. Anything else, such as a map, gives nothing. */
export function sceneIn(content: Uint8Array | string): string | undefined {
  const text = check.text('file', content).trim();
  if (text.slice(0, 2).replace('\0', '') === '{' && text.includes('\0')) {
    throw new MotionlabError('parse', 'Save the file as UTF-8, or as UTF-16 with a byte order mark');
  }
  // A Tiled map has a version too.
  if (text.startsWith('{'))
    return /"(demo|version|parameters)"/.test(text) && !text.includes('"tilewidth"') ? text : undefined;
  const saved = /^<!doctype html>.{0,2000}?<motion-lab [^>]{0,2000}?scene="([^"]*)"/is.exec(text)?.[1];
  return saved ?? (/^[a-z]+:\/\//.test(text) && codeIn(text) !== undefined ? text : undefined);
}

async function read(file: File): Promise<Brought> {
  if (file.size > LARGEST_MEGABYTES * 2 ** 20) {
    throw new MotionlabError('limit', `${file.name} is larger than ${LARGEST_MEGABYTES} MB`);
  }
  return { content: new Uint8Array(await file.arrayBuffer()), name: file.name };
}

async function readAll(files: File[]): Promise<Brought[]> {
  if (files.length > 2) throw new MotionlabError('limit', 'Open one file at a time, or the two files of a ROS map');
  return Promise.all(files.map(read));
}

const pickers = new WeakMap<FileTarget, HTMLInputElement>();

/** Opens the browser's file chooser for a target that `listenForFiles` was given. */
export function pickFile(target: FileTarget): void {
  pickers.get(target)?.click();
}

/** Takes what is picked, dropped on `element`, or pasted while the focus is in it. */
export function listenForFiles(element: HTMLElement, target: FileTarget): void {
  // Safari may collect a file input that is not in the tree before its chooser closes.
  const picker = element.appendChild(
    Object.assign(document.createElement('input'), { type: 'file', multiple: true, hidden: true }),
  );
  pickers.set(target, picker);
  picker.addEventListener('change', () => {
    if (picker.files?.length) target.open(readAll([...picker.files]));
    // Otherwise the same file, picked again, would not count as a change.
    picker.value = '';
  });

  const take = (event: Event, data: DataTransfer | null): void => {
    if (!data || event.defaultPrevented) return;
    event.preventDefault();
    if (data.files.length > 0) target.open(readAll([...data.files]));
    else target.open(Promise.resolve([{ content: data.getData('text/plain') }]));
  };
  element.addEventListener('dragover', (event) => event.preventDefault());
  element.addEventListener('drop', (event) => take(event, event.dataTransfer));

  const paste = (event: ClipboardEvent): void => {
    if (!element.querySelector('[type=number]:focus')) take(event, event.clipboardData);
  };
  element.addEventListener('paste', paste);
  // Safari sends a paste to the body, unless the focus is in a text field.
  const pasteInDocument = (event: ClipboardEvent): void => {
    if (element.matches(':focus-within')) paste(event);
  };
  element.addEventListener('focusin', () => document.addEventListener('paste', pasteInDocument));
  element.addEventListener('focusout', () => document.removeEventListener('paste', pasteInDocument));
}
