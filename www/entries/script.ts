// motionlab.js: a classic script that defines the element, and the API as the global `motionlab`.

import { home } from '../widget/home.js';
import './element.js';

export * from './index.js';

// The bundler supplies both.
declare const IN_SITE: boolean;
declare function motionlabScript(): void;

const address = (globalThis.document?.currentScript as HTMLScriptElement | null | undefined)?.src;
home.source = async () => `(${motionlabScript})();`;
if (address?.startsWith('http')) {
  home.script = address;
  if (IN_SITE) home.folder = new URL('.', address).href;
}
