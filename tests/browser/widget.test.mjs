// The widget in a page of another origin, and in a frame.

import assert from 'node:assert/strict';
import { after, afterEach, before, test } from 'node:test';
import { nextFrames, pixels, startBrowser, swipe, widget } from '../support/browser.mjs';
import { DEMOS } from '../support/demos.mjs';
import { PINNED, runPinned } from '../support/pinned.mjs';
import { samplesInPage } from '../support/snapshot-samples.mjs';

let browser;
let page;
before(async () => {
  browser = await startBrowser();
});
afterEach(() => page.close());
after(() => browser.close());

async function embed(body, options) {
  page = await browser.embed(body, options);
  return widget(page);
}

/** The message of a widget that could not start, which must also be what it shows. */
async function failure(body, options) {
  page = await browser.embed(body, options);
  const lab = page.locator('motion-lab');
  const message = await lab.evaluate((element) =>
    element.ready.then(
      () => 'ready',
      (error) => error.message,
    ),
  );
  assert.equal(await lab.getByRole('alert').textContent(), message);
  return message;
}

const steps = (lab) => lab.evaluate((element) => element.stats.steps);

test('one script tag is enough, and it runs by itself', async () => {
  const lab = await embed('<motion-lab demo="repulsion"></motion-lab>');
  await page.waitForFunction(() => document.querySelector('motion-lab').stats.steps > 5);
  assert.ok((await pixels(lab, 'any')).count > 100);
  assert.equal(await page.evaluate(() => motionlab.SphereWorld.collisions().count), 28);
  assert.deepEqual(page.problems, []);
});

test('every engine gives the same bits in Chromium as natively', async () => {
  page = await browser.embed('');
  assert.deepEqual(await page.evaluate(`(${runPinned})(motionlab)`), PINNED);
  const { program, expected } = samplesInPage();
  assert.equal(await page.evaluate(program), expected);
});

test('the frame takes attributes from its query, but no event handler, and fits its height', async () => {
  const query = 'demo=repulsion&count=12&paused&onpointerenter=document.title=1&style=display:none';
  page = await browser.embed(
    `<iframe src="${browser.site}embed/index.html?${query}" width="600" height="300"></iframe>`,
    { script: false },
  );
  const lab = await widget(page.frameLocator('iframe'));
  assert.deepEqual(await lab.evaluate((element) => element.getAttributeNames()), ['demo', 'count', 'paused', 'fill']);
  assert.equal(await lab.evaluate((element) => element.stats.count), 12);
  assert.equal(await lab.evaluate(() => document.documentElement.scrollHeight), 300);
  assert.ok((await pixels(lab, 'green')).count > 100);
  assert.deepEqual(page.problems, []);
});

test('attributes apply at once, and a bad one is shown as text and changes nothing', async () => {
  const lab = await embed('<motion-lab demo="collisions" count="5" paused></motion-lab>');
  const set = (name, value) =>
    lab.evaluate(
      (element, [name, value]) => {
        element.step(3);
        element.setAttribute(name, value);
        return element.stats;
      },
      [name, value],
    );
  assert.equal((await set('wall-restitution', '0.5')).steps, 3);
  assert.deepEqual(await set('count', '9').then(({ count, steps }) => [count, steps]), [9, 0]);
  assert.equal((await set('count', '<b>many</b>')).count, 9);
  assert.match(
    await lab.getByRole('alert').textContent(),
    /^count must be a whole number from 2 to 20000, not "<b>many<\/b>"/,
  );
  const demo = await lab.evaluate(async (element) => {
    element.demo = 'elastic-path';
    await element.ready;
    return element.scene.demo;
  });
  assert.equal(demo, 'elastic-path');
});

test('an unknown demo is an error that lists the known ones, and it recovers', async () => {
  assert.match(await failure('<motion-lab demo="nothing"></motion-lab>'), /^demo must be one of .*'repulsion'/);
  await page.evaluate(() => document.querySelector('motion-lab').setAttribute('demo', 'attraction'));
  assert.ok((await pixels(await widget(page), 'red')).count > 100);
});

test('a missing WebGL2, or a policy that forbids wasm, is named', async () => {
  const before = () => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (type) {
      return type === 'webgl2' ? null : getContext.call(this, type);
    };
  };
  assert.match(await failure('<motion-lab demo="collisions"></motion-lab>', { before }), /needs WebGL2/);
  await page.close();
  const headers = { 'content-security-policy': `default-src 'none'; script-src ${browser.site}` };
  assert.match(
    await failure('<motion-lab demo="collisions"></motion-lab>', { headers }),
    /must allow 'wasm-unsafe-eval'/,
  );
});

test('it works under a strict policy that allows wasm', async () => {
  const headers = { 'content-security-policy': `default-src 'self'; script-src ${browser.site} 'wasm-unsafe-eval'` };
  const lab = await embed('<motion-lab demo="collisions" color="speed" paused></motion-lab>', { headers });
  await lab.locator('figure canvas').first().waitFor();
  assert.ok((await pixels(lab, 'any')).count > 100);
  assert.deepEqual(page.problems, []);
});

test('24 widgets share one context, and draw again after it is lost', async () => {
  const before = () => {
    const { getContext } = HTMLCanvasElement.prototype;
    window.contexts = [];
    HTMLCanvasElement.prototype.getContext = function (type, options) {
      const context = getContext.call(this, type, options);
      if (type === 'webgl2') contexts.push(context);
      return context;
    };
  };
  const one = '<motion-lab demo="attraction" paused controls="none" style="width: 150px; float: left"></motion-lab>';
  await embed(one.repeat(24), { before });
  const labs = await page.locator('motion-lab').all();
  for (const lab of labs) await lab.evaluate((element) => element.ready);
  assert.equal(await page.evaluate(() => contexts.length), 1);
  await page.evaluate(() => contexts[0].getExtension('WEBGL_lose_context').loseContext());
  for (const lab of labs) await lab.evaluate((element) => element.step());
  for (const lab of labs) assert.ok((await pixels(lab, 'red')).count > 10);
});

test('mounted and removed 100 times, it keeps its scene and leaves no loop and no memory behind', async () => {
  const lab = await embed('<motion-lab demo="collisions" count="1000" style="width: 100px"></motion-lab>');
  const outcome = await lab.evaluate(async (element) => {
    element.scene = { ...element.scene, parameters: { count: 1001 } };
    const sizes = [];
    for (let i = 0; i < 100; i++) {
      element.remove();
      await Promise.resolve();
      document.body.append(element);
      await element.ready;
      sizes.push(motionlab.memorySize());
    }
    const { count } = element.stats;
    element.remove();
    const frame = requestAnimationFrame;
    await new Promise(frame);
    let requests = 0;
    window.requestAnimationFrame = (callback) => ++requests && frame(callback);
    for (let i = 0; i < 3; i++) await new Promise(frame);
    return { count, growth: sizes[99] - sizes[9], requests };
  });
  assert.deepEqual(outcome, { count: 1001, growth: 0, requests: 0 });
});

test('the simulated speed is the same at 60, 120 and 144 Hz', async () => {
  const before = () => {
    let [waiting, now] = [[], 0];
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.display = (rate) => {
      for (let i = 0; i < rate; i++) {
        now += 1000 / rate;
        for (const callback of waiting.splice(0)) callback(now);
      }
    };
  };
  const lab = await embed('<motion-lab demo="elastic-path" controls="none" style="width: 200px"></motion-lab>', {
    before,
  });
  for (const rate of [60, 120, 144]) {
    const taken = await lab.evaluate((element, rate) => {
      element.reset();
      display(rate);
      return element.stats.steps;
    }, rate);
    assert.ok(Math.abs(taken - 60) <= 1, `${taken} steps in a second at ${rate} Hz`);
  }
});

test('it rests while it is out of view', async () => {
  const lab = await embed('<div style="height: 3000px"></div><motion-lab demo="elastic-path"></motion-lab>');
  await nextFrames(lab, 5);
  const resting = await steps(lab);
  await nextFrames(lab, 5);
  assert.equal(await steps(lab), resting);
  await lab.scrollIntoViewIfNeeded();
  await page.waitForFunction((resting) => document.querySelector('motion-lab').stats.steps > resting, resting);
});

test('on a phone it is sharp, and the wheel and a vertical swipe scroll the page', async () => {
  const phone = { viewport: { width: 375, height: 700 }, deviceScaleFactor: 3, hasTouch: true };
  const lab = await embed('<motion-lab demo="repulsion" paused></motion-lab><div style="height: 3000px"></div>', phone);
  assert.equal(
    await lab
      .locator('canvas')
      .first()
      .evaluate((canvas) => canvas.width / canvas.clientWidth),
    3,
  );
  const scene = await lab.evaluate((element) => element.scene);
  await page.mouse.move(180, 200);
  await page.mouse.wheel(0, 40);
  await page.waitForFunction(() => scrollY === 40);
  assert.deepEqual(await lab.evaluate((element) => element.scene), scene);
  await swipe(page, [
    { x: 180, y: 280 },
    { x: 180, y: 60 },
  ]);
  await page.waitForFunction(() => scrollY > 100);
});

test('it loads when it is nearly seen, and takes the height that it had reserved', async () => {
  const widths = [300, 700, 1100];
  const labs = DEMOS.flatMap((demo) =>
    widths.map((width) => `<motion-lab demo="${demo}" paused style="width: ${width}px"></motion-lab>`),
  );
  page = await browser.embed(`<div style="height: 3000px"></div>${labs.join('')}`);
  const heights = () => page.locator('motion-lab').evaluateAll((all) => all.map((each) => each.offsetHeight));
  const first = page.locator('motion-lab').first();
  await nextFrames(first, 5);
  const reserved = await heights();
  assert.equal(await page.evaluate(() => motionlab.memorySize()), 0);
  await first.scrollIntoViewIfNeeded();
  await first.getByRole('button', { name: 'Play', exact: true }).waitFor();
  await page.locator('motion-lab').evaluateAll((all) => Promise.all(all.map((each) => each.ready)));
  await nextFrames(first, 5);
  assert.deepEqual(await heights(), reserved);
  await first.getByRole('button', { name: 'Show all' }).click();
  assert.ok((await heights())[0] > reserved[0]);
});

test('the keyboard unfolds the controls that it reaches', async () => {
  const lab = await embed('<motion-lab demo="collisions" paused style="width: 320px"></motion-lab>');
  const last = lab.getByRole('button', { name: 'Positions' });
  for (let i = 0; i < 60 && !(await last.evaluate((button) => button.matches(':focus'))); i++)
    await page.keyboard.press('Tab');
  assert.equal(await lab.getByRole('button', { name: 'Show less' }).getAttribute('aria-expanded'), 'true');
});

test('it rests in a hidden tab, and waits for a reader who asked for reduced motion', async () => {
  const lab = await embed('<motion-lab demo="repulsion"></motion-lab>', { reducedMotion: 'reduce' });
  await nextFrames(lab, 5);
  assert.equal(await steps(lab), 0);
  const hide = (hidden) =>
    lab.evaluate((element, value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
      element.play();
    }, hidden);
  await hide(true);
  await nextFrames(lab, 5);
  assert.equal(await steps(lab), 0);
  await hide(false);
  await page.waitForFunction(() => document.querySelector('motion-lab').stats.steps > 0);
});

test("the page's styles reach it only through its properties and parts", async () => {
  const one = '<motion-lab demo="repulsion" paused theme="light"></motion-lab>';
  const hostile = `* { font: italic 40px/3 serif !important; color: red !important; letter-spacing: 1em; container-type: normal }
    div, button, canvas, p { display: none !important } body { direction: rtl; white-space: pre; text-transform: uppercase }`;
  const lab = await embed(one);
  const plain = await lab.screenshot();
  await page.addStyleTag({ content: hostile });
  assert.ok(plain.equals(await lab.screenshot()));
  await page.addStyleTag({
    content: 'motion-lab { --motion-lab-accent: rgb(1, 2, 3) } ::part(toolbar) { display: none }',
  });
  const color = await lab.getByRole('button', { name: 'Share' }).evaluate((button) => getComputedStyle(button).color);
  assert.equal(color, 'rgb(1, 2, 3)');
  assert.equal(await lab.getByRole('button', { name: 'Restart' }).count(), 0);
});

test('it tells the page when it is ready, changed, finished or at fault', async () => {
  const before = () => {
    window.heard = [];
    for (const type of ['ready', 'change', 'finish', 'error']) addEventListener(type, () => heard.push(type), true);
  };
  const lab = await embed('<motion-lab demo="repulsion" paused></motion-lab>', { before });
  await lab.getByRole('button', { name: 'Best spacing' }).click();
  await page.waitForFunction(() => heard.includes('finish'));
  await lab.evaluate((element) => element.setAttribute('count', '-1'));
  assert.deepEqual(await page.evaluate(() => heard), ['ready', 'change', 'finish', 'error']);
});
