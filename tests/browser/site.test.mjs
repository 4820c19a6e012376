// What holds for every demo, on the built site under a sub-path.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { after, before, describe, test } from 'node:test';
import { pixels, startBrowser, swipe, widget } from '../support/browser.mjs';
import { DEMOS } from '../support/demos.mjs';
import { assertFitsAPhone, violations } from '../support/pages.mjs';

let browser;
before(async () => {
  browser = await startBrowser();
});
after(() => browser.close());

test('the gallery has a live picture and a working link for each demo', async () => {
  const page = await browser.open('', { reducedMotion: 'reduce' });
  await widget(page);
  const labs = await page.locator('motion-lab').all();
  assert.deepEqual((await Promise.all(labs.map((lab) => lab.getAttribute('demo')))).sort(), DEMOS);
  for (const lab of labs) {
    await lab.evaluate((element) => element.ready);
    assert.ok((await pixels(lab, 'any')).count > 20);
  }
  const still = await page
    .locator('[demo="maze-bot"]')
    .evaluate(({ paused, stats }) => [paused, stats.replanWalked > 0]);
  assert.deepEqual(still, [true, true], 'a still card shows a run that is under way');
  for (const href of await page.locator('a').evaluateAll((links) => links.map((link) => link.href))) {
    assert.ok(href.startsWith(browser.site) && (await fetch(href)).ok, href);
  }
  assert.deepEqual(await violations(page), []);
  await assertFitsAPhone(page);
  assert.deepEqual(page.problems, []);
  await page.close();
});

test("the front page has the benchmarks' own figures, and every example", async () => {
  const page = await browser.open('', { javaScriptEnabled: false });
  const table = readFileSync(new URL('../../docs/benchmarks.md', import.meta.url), 'utf8').replace(/ +/g, ' ');
  const bars = await page.$$eval('.chart dl div', (bars) =>
    bars.map(({ children }) => [...children].map((part) => part.textContent)),
  );
  assert.ok(bars.length >= 9);
  for (const [engine, time] of bars)
    assert.ok(table.includes(`| ${engine} | ${time.replace(/ ms|no result/, '')}`), engine);
  assert.deepEqual(
    await page.$$eval('.examples a', (links) => links.map((link) => link.getAttribute('href'))),
    readdirSync(new URL('../../examples', import.meta.url)).map((name) => `examples/${name}/index.html`),
  );
  await page.close();
});

test("the front page's scene rests until it is played, goes to the pointer, and lets a swipe scroll", async () => {
  const phone = { viewport: { width: 375, height: 640 }, hasTouch: true, isMobile: true };
  const page = await browser.open('', { reducedMotion: 'reduce', ...phone });
  await page.addStyleTag({ content: '.gallery { display: none }' });
  const [scene, canvas] = [page.locator('.scene'), page.locator('.scene canvas')];
  await scene.getByText(/About [\d,]+ agents/).waitFor();
  const picture = () => canvas.evaluate((canvas) => new Promise(requestAnimationFrame).then(() => canvas.toDataURL()));
  const still = await picture();
  assert.ok((await picture()) === still);

  // No lane runs along the bottom edge, and the yellow ones run well above it.
  const yellowAtBottom = () => {
    const canvas = document.querySelector('.scene canvas');
    const { data } = canvas.getContext('2d').getImageData(0, canvas.height - 12, canvas.width, 12);
    return data.some((red, i) => i % 4 === 0 && red > 150 && red > 2 * data[i + 2]);
  };
  assert.equal(await page.evaluate(yellowAtBottom), false);
  await scene.getByRole('button', { name: 'Play' }).tap();
  const box = await canvas.boundingBox();
  const position = { x: box.width / 2, y: box.height - 4 };
  await canvas.hover({ position });
  await page.waitForFunction(yellowAtBottom);

  await scene.getByRole('button', { name: 'Pause' }).tap();
  const [{ y }, top] = [await canvas.boundingBox(), await page.evaluate(() => scrollY)];
  await swipe(page, [
    { x: 180, y: y + 200 },
    { x: 180, y: y + 40 },
  ]);
  await page.waitForFunction((top) => scrollY > top + 50, top);
  assert.deepEqual(page.problems, []);
  await page.close();
});

for (const [index, demo] of DEMOS.entries()) {
  describe(demo, () => {
    let page;
    let lab;
    before(async () => {
      // With reduced motion it starts paused, so nothing moves but what a test steps.
      page = await browser.open(`${demo}/index.html`, {
        reducedMotion: 'reduce',
        colorScheme: index % 2 ? 'dark' : 'light',
      });
      lab = await widget(page);
    });
    after(() => page.close());

    /** The picture and the readouts, some steps after `start`. */
    const outcome = (start, scene) =>
      lab.evaluate(
        (element, [start, scene]) => {
          if (start === 'scene') element.scene = scene;
          else element.reset();
          const first = element.shadowRoot.querySelector('canvas').toDataURL();
          element.step(40);
          return { first, last: element.shadowRoot.querySelector('canvas').toDataURL(), steps: element.stats.steps };
        },
        [start, scene],
      );

    test('it draws and moves, and a reset or its own scene gives the same run', async () => {
      assert.equal(await lab.evaluate((element) => element.stats.steps), 0);
      const run = await outcome('reset');
      assert.ok((await pixels(lab, 'any')).count > 100);
      assert.ok(run.first !== run.last && run.steps === 40);
      assert.ok((await outcome('reset')).last === run.last);
      const scene = JSON.parse(await lab.evaluate((element) => JSON.stringify(element.scene)));
      assert.ok((await outcome('scene', scene)).last === run.last);
    });

    test('a damaged or newer scene is refused, and the current one is left alone', async () => {
      const scene = await lab.evaluate((element) => element.scene);
      for (const damage of [
        { version: 99 },
        { demo: 'nothing' },
        { parameters: { nothing: 1 } },
        { edits: 'nothing' },
      ]) {
        await assert.rejects(outcome('scene', { ...scene, ...damage }), /MotionlabError: scene\./);
      }
      assert.deepEqual(await lab.evaluate((element) => element.scene), scene);
    });

    test('it plays and pauses by its button', async () => {
      const steps = await lab.evaluate((element) => element.stats.steps);
      await lab.getByRole('button', { name: 'Play', exact: true }).click();
      await page.waitForFunction((steps) => document.querySelector('motion-lab').stats.steps > steps, steps);
      await lab.getByRole('button', { name: 'Pause' }).click();
      assert.equal(await lab.getAttribute('paused'), '');
    });

    test('each "try this" button loads its scene', async () => {
      const tries = await page.evaluate(() =>
        [...document.querySelectorAll('[data-try]')].map((button) => {
          const element = document.querySelector('motion-lab');
          button.click();
          element.pause();
          element.step(2);
          return [element.scene.parameters, JSON.parse(button.dataset.try)];
        }),
      );
      assert.ok(tries.length > 0);
      for (const [actual, wanted] of tries) assert.deepEqual(actual, { ...actual, ...wanted });
    });

    test('its page is accessible, fits a phone, and has made no error or outside request', async () => {
      assert.deepEqual(await violations(page), []);
      await assertFitsAPhone(page);
      assert.equal(await lab.getByRole('alert', { includeHidden: true }).textContent(), '');
      assert.deepEqual(page.problems, []);
    });
  });
}
