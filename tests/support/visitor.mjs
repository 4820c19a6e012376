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
  /** The options of the open page, if it can take another widget. A new page costs more than most tests do. */
  let reusable;
  afterEach(() => assert.deepEqual(self.page?.problems.splice(0) ?? [], []));
  after(() => browser.close());

  async function leave() {
    assert.deepEqual(self.page?.problems.splice(0) ?? [], []);
    await self.page?.close();
    reusable = undefined;
  }

  const self = {
    /** `attributes` may name another demo. */
    async open(attributes = '', options = {}) {
      const body = `<motion-lab ${attributes} demo="${demo}" paused theme="dark" controls="full"></motion-lab>
        <div style="height: 2000px"></div>`;
      const wanted = options.before ? undefined : JSON.stringify(options);
      if (wanted && wanted === reusable && !self.page.isClosed()) {
        await self.page.mouse.move(0, 0);
        await self.page.evaluate(async (body) => {
          if (document.fullscreenElement) await document.exitFullscreen();
          document.body.innerHTML = body;
          scrollTo(0, 0);
        }, body);
      } else {
        await leave();
        self.page = await browser.embed(body, options);
      }
      reusable = wanted;
      self.lab = await widget(self.page);
    },
    /** Opens a page of the site, where reduced motion keeps the demo paused. */
    async visit(address, options = {}) {
      await leave();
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
