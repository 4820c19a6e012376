// The editor on each demo's page: its programs, its errors, and what keeps a program apart from the page.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { startBrowser } from '../support/browser.mjs';
import { DEMOS } from '../support/demos.mjs';
import { assertFitsAPhone, violations } from '../support/pages.mjs';

const PAGE = 'spacepath/index.html';
const programOf = (demo) => readFileSync(new URL(`../../www/site/programs/${demo}.js`, import.meta.url), 'utf8');

let browser;
let page;
before(async () => {
  browser = await startBrowser();
  page = await browser.open(PAGE, { reducedMotion: 'reduce' });
});
after(() => browser.close());

const part = (role) => page.locator('.playground').getByRole(role);
const press = (name) => page.locator('.playground').getByRole('button', { name, exact: true }).click();
const shows = (role, text) => part(role).filter({ hasText: text }).waitFor();

async function run(program) {
  await part('textbox').focus();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(program);
  await page.keyboard.press('ControlOrMeta+Enter');
}

/** Waits until the picture has this many pixels of a strong colour. */
function draws(count) {
  return page.waitForFunction((count) => {
    const { data } = document.querySelector('.playground canvas').getContext('2d').getImageData(0, 0, 800, 500);
    let found = 0;
    for (let i = 0; i < data.length; i += 4) found += Math.abs(data[i] - data[i + 2]) > 100;
    return found >= count;
  }, count);
}

test('the program is a listing until it is run, and only then are the editor and the library loaded', async () => {
  assert.equal(await page.locator('.playground pre').textContent(), programOf('spacepath').trimEnd());
  await page.locator('.playground').scrollIntoViewIfNeeded();
  const scripts = () =>
    page.evaluate(() =>
      performance.getEntriesByType('resource').flatMap(({ name }) => name.match(/playground|motionlab(?=\.js)/) ?? []),
    );
  assert.deepEqual(await scripts(), []);
  await press('Run');
  await shows('log', /^found in \d+ steps/);
  await draws(1000);
  assert.deepEqual(await scripts(), ['playground', 'motionlab']);
  assert.deepEqual(await violations(page), []);
});

test('each demo has a program, which prints and draws', async () => {
  for (const demo of DEMOS) {
    assert.match(await (await fetch(`${browser.site}${demo}/index.html`)).text(), /class="playground"/, demo);
    await page.evaluate(() => document.querySelector('.playground canvas').getContext('2d').reset());
    await run(programOf(demo));
    await draws(300);
    await shows('log', /\w/);
    assert.equal(await part('status').textContent(), 'Running', demo);
  }
});

test('an error is shown with its line, wherever it arises', async () => {
  const imports = "import {\n  Grid as Map,\n} from 'motionlab';\n";
  for (const [program, message] of [
    ['let a = 1;\nlet b = ;', /^Line 2: SyntaxError: Unexpected token$/],
    ["\nimport three from 'three';", /^Line 2: Only 'motionlab' can be imported here, not 'three'/],
    ["import {\n  Grid,\n  Gird,\n} from 'motionlab';", /^Line 3: motionlab has no export named 'Gird'/],
    [`${imports}new Map(-1, 5);`, /^Line 4: MotionlabError: width/],
    [`${imports}requestAnimationFrame(() => {\n  nothing();\n});`, /^Line 5: ReferenceError: nothing/],
    ["await 1;\nsetTimeout(() => {\n  throw new Error('<b>late</b>');\n});", /^Line 3: Error: <b>late<\/b>$/],
  ]) {
    await run(program);
    await shows('status', message);
    const line = Number(/\d+/.exec(message.source));
    assert.equal(await page.locator('.faulty').textContent(), program.split('\n')[line - 1]);
  }
});

test('the pointer reaches the canvas in its own pixels', async () => {
  await run(
    "canvas.addEventListener('click', (event) => console.log(Math.round(event.offsetX / 100), [new Set([1])]));",
  );
  await shows('status', 'Running');
  await page.locator('.playground canvas').click();
  await shows('log', /^4 \[Set \[1\]\]$/);
});

test('a canvas that the program resizes keeps its shape, and the pointer follows', async () => {
  const picture = page.locator('.playground canvas');
  const { width, height } = await picture.boundingBox();
  await run(`canvas.width = canvas.height = 200; canvas.getContext('2d');
    canvas.addEventListener('click', ({ offsetX, offsetY }) => console.log([offsetX, offsetY].map((at) => Math.round(at / 10))));`);
  await page.locator('.playground canvas[width="200"][height="200"]').waitFor();
  assert.equal((await picture.boundingBox()).height, height);
  await picture.click({ position: { x: width / 2 + height / 4, y: height / 4 } });
  await shows('log', /^\[15, 5\]$/);
});

test("the console shows what an engine's object holds, and keeps time", async () => {
  await run(`import { Grid } from 'motionlab';
    const grid = new Grid(3, 4);
    console.time('all'); console.table(grid); grid.free(); console.log(grid, /a/, {});
    console.assert(true, 'unsaid'); console.assert(false, 'said'); console.timeEnd('all');`);
  await shows(
    'log',
    /^Grid \{.* width: 3, height: 4.*\}\sGrid \{.*\} \/a\/ \{\}\sAssertion failed said\sall: [\d.]+ ms$/,
  );
});

test("a program has neither the page's DOM nor its storage, nor the network", async () => {
  await run(`const fails = (attempt) => (async () => attempt())().then(() => 'open', () => 'shut');
    console.log(typeof document, typeof localStorage, origin,
      await fails(() => indexedDB.open('scenes')), await fails(() => fetch('${browser.site}icon.svg', { mode: 'no-cors' })));`);
  await shows('log', /^undefined undefined null shut shut$/);
  page.problems = page.problems.filter((problem) => !/Content Security Policy/.test(problem));
});

test('an endless loop that prints leaves the page alive, and can be stopped', async () => {
  await run('for (let i = 0; ; i++) console.log(i);');
  await shows('log', /\s99$/);
  await press('Stop');
  await shows('status', /^Stopped$/);
  assert.equal(await page.locator('body > iframe').count(), 0);
  await press('Start over');
  await shows('log', /^found in/);
  await assertFitsAPhone(page);
  assert.deepEqual(page.problems, []);
});

test('it runs on a page that is cross-origin isolated', async () => {
  await page.route(`**/${PAGE}`, async (route) => {
    const response = await route.fetch();
    const isolation = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
    await route.fulfill({ response, headers: { ...response.headers(), ...isolation } });
  });
  await page.reload();
  assert.ok(await page.evaluate(() => crossOriginIsolated));
  await press('Run');
  await shows('log', /^found in/);
  await draws(1000);
  assert.deepEqual(page.problems, []);
});
