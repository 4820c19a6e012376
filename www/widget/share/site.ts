// Links and frames lead to a motionlab site, so they are offered only where there is one.

import { home } from '../home.js';

/** A file that a site has, and that a folder with only a copy of motionlab.js has not. */
const LANDMARK = 'embed/motionlab.svg';
let search: Promise<void> | undefined;

/**
 * Fills in `home.site` if the script's folder is a site. The landmark is a picture, because a page may load one from
 * another origin with no CORS headers, and a host that answers every address with its front page fails to give one.
 */
export function findSite(): Promise<void> {
  const { site, folder } = home;
  if (site || !folder) return Promise.resolve();
  search ??= new Promise((resolve) => {
    const image = new Image();
    image.addEventListener('load', () => {
      home.site = folder;
      resolve();
    });
    image.addEventListener('error', () => resolve());
    image.src = folder + LANDMARK;
  });
  return search;
}

/** Whether an address means something only on this computer. */
export function isLocal(address: string): boolean {
  return /^(localhost|.*\.localhost|127\.[\d.]+|\[::1\])$/.test(new URL(address).hostname);
}
