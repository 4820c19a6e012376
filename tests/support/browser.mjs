// A browser, the built site under a sub-path, and a second origin for pages that embed it.

import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import sirv from 'sirv';
import { findBrowser } from './find-browser.mjs';

const PREFIX = '/some/sub-path';
const FLAGS = [
  // Only WebGL goes through the emulated GPU. Drawing the whole page there is several times slower.
  '--disable-gpu-compositing',
  '--disable-accelerated-2d-canvas',
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];

export async function serve(handler) {
  const server = createServer(handler);
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return { server, origin: `http://127.0.0.1:${server.address().port}` };
}

export async function serveSite() {
  // The wasm goes out under the wrong type, as some hosts send it, and nothing has CORS headers.
  const files = sirv(fileURLToPath(new URL('../../dist/site', import.meta.url)), {
    dev: true,
    setHeaders: (response, path) => path.endsWith('.wasm') && response.setHeader('content-type', 'text/plain'),
  });
  const home = await serve((request, response) => {
    if (!request.url.startsWith(`${PREFIX}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(PREFIX.length);
    files(request, response);
  });
  return { ...home, site: `${home.origin}${PREFIX}/` };
}

export async function startBrowser() {
  const home = await serveSite();
  const pages = [];
  const blog = await serve((request, response) => {
    const page = pages[Number(request.url.slice(1))];
    if (page) response.writeHead(200, { 'content-type': 'text/html', ...page.headers }).end(page.html);
    else response.writeHead(204).end();
  });
  const browser = await chromium.launch({ executablePath: findBrowser('chromium'), args: FLAGS });
  const { site } = home;

  /** `page.problems` collects errors, failed requests and requests to anywhere else. */
  async function open(url, { before, allow = site, ...options } = {}) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
    page.setDefaultTimeout(60_000);
    page.problems = [];
    page.on('pageerror', (error) => page.problems.push(String(error)));
    page.on('console', (message) => message.type() === 'error' && page.problems.push(message.text()));
    page.on('request', (request) => {
      const allowed = [site, allow, blog.origin, 'blob:', 'data:'].some((start) => request.url().startsWith(start));
      if (!allowed) page.problems.push(`outside request: ${request.url()}`);
    });
    if (before) await page.addInitScript(before);
    await page.goto(new URL(url, site).href);
    return page;
  }

  return {
    site,
    open,
    /** Opens a page of another origin with this body, after the widget's script tag. */
    embed(body, { headers, script = true, ...options } = {}) {
      const tag = script ? `<script src="${site}motionlab.js"></script>` : '';
      const head = '<meta name="viewport" content="width=device-width"><title>A blog</title>';
      pages.push({ headers, html: `<!doctype html><html lang="en">${head}${tag}<body>${body}` });
      return open(`${blog.origin}/${pages.length - 1}`, options);
    },
    async close() {
      await browser.close();
      for (const { server } of [home, blog]) server.close();
    },
  };
}

/** The page's first widget, once it has drawn. */
export async function widget(page) {
  const lab = page.locator('motion-lab').first();
  await lab.evaluate(async (element) => {
    await customElements.whenDefined('motion-lab');
    await element.ready;
  });
  return lab;
}

export function nextFrames(lab, count = 2) {
  return lab.evaluate(async (_, count) => {
    for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
  }, count);
}

/** The count and the centre, in page pixels, of the picture's pixels of a colour. */
export async function pixels(lab, color) {
  await nextFrames(lab);
  return lab.evaluate((element, color) => {
    const matches = {
      any: (r, g, b) => Math.max(r, g, b) - Math.min(r, g, b) > 60,
      red: (r, g, b) => r > 120 && r > 2 * g && r > 2 * b,
      green: (r, g, b) => g > 100 && g > 2 * r && g > 1.3 * b,
      yellow: (r, g, b) => r > 200 && g > 140 && b < 90,
    }[color];
    const canvas = element.shadowRoot.querySelector('canvas');
    const { data, width } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    let [count, x, y] = [0, 0, 0];
    for (let i = 0; i < data.length / 4; i++) {
      if (!matches(data[4 * i], data[4 * i + 1], data[4 * i + 2])) continue;
      [count, x, y] = [count + 1, x + (i % width), y + Math.floor(i / width)];
    }
    const box = canvas.getBoundingClientRect();
    const scale = box.width / width;
    return { count, x: box.left + (x / count) * scale, y: box.top + (y / count) * scale };
  }, color);
}

export async function drag(page, from, by, button = 'left') {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down({ button });
  await page.mouse.move(from.x + by.x, from.y + by.y, { steps: 4 });
  await page.mouse.up({ button });
}

/** Real touches, a frame at a time. A frame lists the fingers that are down, and the last frame lifts them all. */
export async function touch(page, ...frames) {
  const session = await page.context().newCDPSession(page);
  // Events carry their own time, so that a busy machine cannot pull a double tap apart.
  const start = Date.now() / 1000;
  let down = 0;
  for (const [index, fingers] of [...frames, []].entries()) {
    const type = fingers.length > down ? 'touchStart' : fingers.length === 0 ? 'touchEnd' : 'touchMove';
    const touchPoints = fingers.map(({ x, y }, id) => ({ id, x, y }));
    await session.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: start + 0.016 * index });
    down = fingers.length;
  }
  await session.detach();
}

/** The frames in which each finger moves along its `[from, to]`. */
export function strokes(...fingers) {
  const at = (t) => fingers.map(([a, b]) => ({ x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t }));
  return Array.from({ length: 9 }, (_, i) => at(i / 8));
}

export const swipe = (page, ...fingers) => touch(page, ...strokes(...fingers));
export const tap = (page, at) => touch(page, [at]);
export const doubleTap = (page, at) => touch(page, [at], [], [at]);

/** Two fingers, side by side round a point, go from one distance apart to another. */
export function pinch(page, { x, y }, from, to) {
  const finger = (side) => [from, to].map((apart) => ({ x: x + (side * apart) / 2, y }));
  return swipe(page, finger(-1), finger(1));
}

/** Drops a file on the widget. Returns the message, which is empty if the file was opened. */
export function dropFile(lab, bytes, name = 'dropped') {
  return lab.evaluate(
    (element, [bytes, name]) =>
      new Promise((resolve) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(bytes, (letter) => letter.charCodeAt(0))], name));
        element.addEventListener('change', () => resolve(''), { once: true });
        element.addEventListener('error', ({ detail }) => resolve(detail.message), { once: true });
        element.shadowRoot
          .querySelector('canvas')
          .dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
      }),
    [Buffer.from(bytes).toString('latin1'), name],
  );
}
