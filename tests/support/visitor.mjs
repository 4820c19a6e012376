// One demo in a page of another origin, for the tests of a file. No test may leave an error in the console.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, afterEach, before } from 'node:test';
import { startBrowser, widget } from './browser.mjs';

export const PHONE = { viewport: { width: 375, height: 760 }, hasTouch: true, isMobile: true };

export function visitor(demo) {
  let browser;
  before(async () => {
    browser = await startBrowser();
  });
  afterEach(async () => {
    assert.deepEqual(self.page.problems, []);
    await self.page.close();
  });
  after(() => browser.close());

  const self = {
    /** `attributes` may name another demo. */
    async open(attributes = '', options = {}) {
      await self.page?.close();
      const tag = `<motion-lab ${attributes} demo="${demo}" paused theme="dark" controls="full"></motion-lab>`;
      self.page = await browser.embed(`${tag}<div style="height: 2000px"></div>`, options);
      self.lab = await widget(self.page);
    },
    /** Opens a page of the site, where reduced motion keeps the demo paused. */
    async visit(address, options = {}) {
      await self.page?.close();
      self.page = await browser.open(address, { reducedMotion: 'reduce', ...options });
      self.lab = await widget(self.page);
    },
    async reload() {
      await self.page.reload();
      await widget(self.page);
    },
    scene: () => self.lab.evaluate((element) => element.scene),
    /** Presses Ctrl+Z, which scrolls nothing, and gives the scene after it. */
    async undo() {
      await self.lab.evaluate((element) => element.shadowRoot.querySelector('canvas').focus({ preventScroll: true }));
      await self.page.keyboard.press('Control+z');
      return self.scene();
    },
    statsAfter: (steps) =>
      self.lab.evaluate((element, steps) => {
        element.step(steps);
        return element.stats;
      }, steps),
    edits: () => self.lab.evaluate((element) => element.scene.edits),
    press: (name) => self.lab.getByRole('button', { name, exact: true }).click(),
    set: (name, value) => self.lab.evaluate((element, pair) => element.setAttribute(...pair), [name, value]),
    picture: () => self.lab.locator('canvas').first().screenshot(),

    async keys(...keys) {
      await self.lab.locator('canvas').first().focus();
      for (const key of keys) await self.page.keyboard.press(key);
    },

    async download(name) {
      const button = self.lab.getByRole('button', { name });
      const [file] = await Promise.all([self.page.waitForEvent('download'), button.click()]);
      return readFile(await file.path(), 'utf8');
    },

    /** For a scene of this size that is fitted into the picture: where its points are on the page. */
    async locator(width, height) {
      const box = await self.lab.locator('canvas').first().boundingBox();
      const scale = Math.min(box.width / width, box.height / height);
      return (x, y) => ({
        x: box.x + box.width / 2 + (x - width / 2) * scale,
        y: box.y + box.height / 2 + (y - height / 2) * scale,
      });
    },

    /** Drags the mouse through these points of the page. */
    async trace(first, ...rest) {
      const { mouse } = self.page;
      await mouse.move(first.x, first.y);
      await mouse.down();
      for (const { x, y } of rest) await mouse.move(x, y, { steps: 5 });
      await mouse.up();
    },
  };
  return self;
}
