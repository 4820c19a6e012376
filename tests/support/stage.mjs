// One browser for a file of tests, and the page and the widget that the present test has open in it.

import { readFile } from 'node:fs/promises';
import { after, afterEach, before } from 'node:test';
import { startBrowser, widget } from './browser.mjs';

export const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

/** Every widget starts paused, since the reader asks for reduced motion. */
export function stage() {
  const self = {
    /** Opens an address, or a page of another origin with this HTML. The widget may be in a frame. */
    async open(what, options = {}) {
      await self.page?.close();
      const open = what.startsWith('<') ? self.browser.embed : self.browser.open;
      self.page = await open(what, { reducedMotion: 'reduce', ...options });
      self.lab = await widget(what.startsWith('<iframe') ? self.page.frameLocator('iframe') : self.page);
    },
    button: (name) => self.lab.getByRole('button', { name, exact: true }).first(),
    press: (name) => self.button(name).click(),
    get: (name) => self.lab.evaluate((element, name) => element[name], name),
    async download(name) {
      const [file] = await Promise.all([self.page.waitForEvent('download'), self.press(name)]);
      return readFile(await file.path());
    },
    /** Whether all of something is within the window. */
    async isInSight(locator) {
      const [{ x, y, width, height }, window] = [await locator.boundingBox(), self.page.viewportSize()];
      return x >= -1 && y >= -1 && x + width <= window.width + 1 && y + height <= window.height + 1;
    },
  };

  before(async () => {
    self.browser = await startBrowser();
  });
  afterEach(() => self.page?.close());
  after(() => self.browser.close());
  return self;
}
