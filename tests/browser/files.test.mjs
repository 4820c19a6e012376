// What goes out of the widget as pictures and films, and what comes in by the chooser or a paste.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { nextFrames } from '../support/browser.mjs';
import { stage } from '../support/stage.mjs';

const at = stage();
const SCENE = JSON.stringify({ version: 1, demo: 'repulsion', parameters: { count: 7 } });
const step = (count) => at.lab.evaluate((element, count) => element.step(count), count);
const counts = (count) =>
  at.page.waitForFunction((count) => document.querySelector('motion-lab').stats.count === count, count);

async function setLength(seconds) {
  const field = at.lab.getByLabel('Length in seconds, exact value');
  await field.fill(String(seconds));
  await field.blur();
}

test('a paused scene is filmed from its present moment, and stays as it was, even after Cancel', async () => {
  await at.open('<motion-lab demo="attraction" style="width: 400px"></motion-lab>');
  await step(45);
  const state = () =>
    at.lab.evaluate((lab) => [lab.scene, lab.stats, lab.shadowRoot.querySelector('canvas').toDataURL()]);
  const before = await state();
  await at.press('Save');
  await setLength(1);
  const replayed = await at.download('GIF');

  await setLength(30);
  for (const fromStart of [true, false]) {
    await at.lab.getByLabel('Film from the start').setChecked(fromStart);
    await at.press('GIF');
    await at.lab.locator('.working', { hasText: 'Recording' }).locator('progress:not([value="0"])').waitFor();
    await at.button('Cancel').dispatchEvent('click');
    await at.lab.getByText('Cancelled.').waitFor();
  }
  await setLength(1);
  await at.press('Close');
  await nextFrames(at.lab);
  assert.deepEqual(await state(), before);

  // The open dialog holds the motion, so this films the scene itself from the same moment.
  await at.press('Save');
  await at.button('Close').waitFor();
  await at.lab.evaluate((element) => element.play());
  assert.ok(replayed.equals(await at.download('GIF')));
});

test('a PNG has its legend under the picture, and the shared canvas does not stay as large', async () => {
  const before = () => {
    const { getContext } = HTMLCanvasElement.prototype;
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.written = [];
    HTMLCanvasElement.prototype.getContext = function (type, options) {
      if (type === 'webgl2') window.shared = this;
      return getContext.call(this, type, options);
    };
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
      const place = this.getTransform().transformPoint({ x, y });
      if (this.canvas.width > 1500) written.push({ text, share: place.y / this.canvas.height });
      fillText.call(this, text, x, y);
    };
  };
  await at.open('<motion-lab demo="collisions" color="speed" style="width: 600px"></motion-lab>', { before });
  const { width, height } = await at.lab.locator('canvas').first().boundingBox();
  await at.press('Save');
  const png = await at.download('PNG');
  const pictureShare = (2000 * height) / width / png.readUInt32BE(20);
  const written = await at.page.evaluate(() => written);
  assert.deepEqual(
    written.map(({ text }) => text),
    await at.lab.locator('.legend li').allTextContents(),
  );
  assert.ok(written.length > 0 && written.every(({ share }) => share > pictureShare && share < 1));
  assert.ok((await at.page.evaluate(() => shared.width)) <= width);

  // It also follows a widget that has become smaller.
  await at.press('Close');
  await nextFrames(at.lab);
  await at.lab.evaluate((element) => {
    element.style.width = '300px';
    element.play();
  });
  await at.page.waitForFunction(() => shared.width === 298);
});

test('the file chooser is in the tree, and takes the same file twice', async () => {
  await at.open('<motion-lab demo="repulsion"></motion-lab>');
  for (const count of ['8', '9']) {
    await at.lab.evaluate((element, count) => element.setAttribute('count', count), count);
    await at.press('Share');
    const [chooser] = await Promise.all([at.page.waitForEvent('filechooser'), at.press('Open scene file')]);
    assert.ok(await chooser.element().evaluate((input) => input.isConnected && input.value === ''));
    await chooser.setFiles({ name: 'scene.json', mimeType: 'application/json', buffer: Buffer.from(SCENE) });
    await counts(7);
  }
});

test('a paste that is sent to the body is taken by the widget that has the focus, and by no other', async () => {
  await at.open('<motion-lab demo="repulsion" controls="full"></motion-lab><input>');
  const isTaken = () =>
    at.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', text);
      return !document.body.dispatchEvent(
        new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
      );
    }, SCENE);
  for (const field of [at.lab.getByRole('spinbutton').first(), at.page.getByRole('textbox')]) {
    await field.focus();
    assert.equal(await isTaken(), false);
  }
  await at.lab.locator('canvas').first().focus();
  assert.equal(await isTaken(), true);
  await counts(7);
});
