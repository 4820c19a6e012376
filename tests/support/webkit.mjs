// WebKitGTK, driven over the W3C WebDriver protocol. Playwright and Puppeteer cannot drive a system's WebKit.

import { spawn, spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from './browser.mjs';
import { openDisplay } from './display.mjs';

export const hasWebKit = !spawnSync('WebKitWebDriver', ['--help']).error;

async function freePort() {
  const { server } = await serve();
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

export async function startWebKit() {
  const [display, port] = [await openDisplay(), await freePort()];
  // Safari shares memory on isolated pages, but this port of its engine must be told to.
  const env = { ...display.env, JSC_useSharedArrayBuffer: '1' };
  const driver = spawn('WebKitWebDriver', [`--port=${port}`], { env, stdio: 'ignore', detached: true });
  const stop = () => {
    // The browser is in the driver's process group.
    process.kill(-driver.pid);
    display.close();
  };
  const request = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit answered ${path} with ${value.error}: ${value.message}`);
    return value;
  };

  let session;
  try {
    for (let tries = 0; tries < 100 && !(await request('GET', '/status').catch(() => false)); tries++) await sleep(100);
    const capabilities = { alwaysMatch: { timeouts: { script: 120_000 } } };
    session = `/session/${(await request('POST', '/session', { capabilities })).sessionId}`;
  } catch (error) {
    stop();
    throw error;
  }
  const send = (path, body) => request(body ? 'POST' : 'GET', session + path, body);

  return {
    send,
    goto: (url) => send('/url', { url }),
    /** Runs a function in the page, and waits for its promise. */
    evaluate: (code, ...args) => send('/execute/sync', { script: `return (${code})(...arguments)`, args }),
    /** The path of the commands for an element that `evaluate` gave. */
    pathOf: (element) => `/element/${Object.values(element)[0]}`,
    async close() {
      await request('DELETE', session).finally(stop);
    },
  };
}
