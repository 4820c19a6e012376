// Serves dist/site to this machine alone.

import { createServer } from 'node:http';
import sirv from 'sirv';
import { HEADERS } from './headers.js';

const wish = process.argv[2] ?? process.env.PORT;
let port = Number(wish ?? 8000);
if (!Number.isInteger(port) || port < 0 || port > 65535) {
  console.error(`The port must be a whole number from 0 to 65535, not '${wish}'.`);
  process.exit(1);
}

const files = sirv('dist/site', { dev: true });
const server = createServer((request, response) => {
  for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
  // A folder's page has relative links, which need the final slash.
  const folder = /^\/([\w-]+)(\?.*)?$/.exec(request.url ?? '');
  if (folder) response.writeHead(302, { location: `/${folder[1]}/${folder[2] ?? ''}` }).end();
  else files(request, response);
});

server.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EADDRINUSE' && wish === undefined && port < 8100) {
    server.listen(++port, '127.0.0.1');
  } else {
    console.error(`Could not serve on port ${port}: ${error.message}`);
    process.exit(1);
  }
});
server.on('listening', () => {
  const address = server.address();
  console.log(
    `motionlab is at http://localhost:${typeof address === 'object' ? address?.port : port}/ (Ctrl-C stops it)`,
  );
});
server.listen(port, '127.0.0.1');
