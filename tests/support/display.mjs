import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** The environment for a browser that needs a display. On Linux without one, it starts a virtual display. */
export async function openDisplay() {
  if (process.platform !== 'linux' || process.env.DISPLAY) return { env: process.env, close() {} };
  const options = ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1280x1024x24'];
  const display = spawn('Xvfb', options, { stdio: ['ignore', 'pipe', 'ignore'] });
  const number = String(await once(display.stdout, 'data')).trim();
  return { env: { ...process.env, DISPLAY: `:${number}` }, close: () => display.kill() };
}
