// The script of the page for frames. It is a classic script, because a frame that is sandboxed without
// allow-same-origin may load modules only from a host that sends CORS headers, and the site must run on any host.

import { followAddress } from './address.js';

/** The address of the site's module, which the build supplies. */
declare const MAIN_SCRIPT: string;

const lab = document.createElement('motion-lab');
followAddress(lab);
lab.toggleAttribute('fill', true);
document.querySelector('#embed')?.replaceWith(lab);

// The module fetches only the code of the demo on show. motionlab.js is larger, but fetches nothing more.
const source = origin === 'null' ? { src: '../motionlab.js' } : { type: 'module', src: MAIN_SCRIPT };
const script = Object.assign(document.createElement('script'), source);
script.addEventListener('error', () => lab.replaceWith('The simulation could not be loaded. Check your connection.'));
document.head.append(script);
