// A page that uses `motionlab/threads`, for any browser.

import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { serve } from './browser.mjs';
import { runLargeJobs } from './large-jobs.mjs';

export const ISOLATION = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

/** A module whose `run()` resolves to the number of threads in use, and the hashes of the large jobs. */
export const THREADED = `import * as api from 'motionlab/threads';
  export const run = async () => [await api.startThreads(2), (${runLargeJobs})(api)];`;

/** In the page, that function is the global `run`. */
export async function serveThreadedPage(headers) {
  const stdin = { contents: `${THREADED} window.run = run;`, resolveDir: fileURLToPath(new URL('.', import.meta.url)) };
  const alias = {
    'motionlab/threads': fileURLToPath(new URL('../../dist/package/esm/threads/index.js', import.meta.url)),
  };
  const { outputFiles } = await build({ stdin, alias, bundle: true, write: false });
  return serve(({ url }, response) => {
    const isScript = url === '/main.js';
    response.writeHead(200, { ...headers, 'content-type': isScript ? 'text/javascript' : 'text/html' });
    response.end(isScript ? outputFiles[0].text : '<!doctype html><script src="main.js"></script>');
  });
}
