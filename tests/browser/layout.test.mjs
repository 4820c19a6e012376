// The widget fits small windows and frames, and its controls and messages are where a visitor needs them.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dropFile, nextFrames, swipe } from '../support/browser.mjs';
import { DEMOS } from '../support/demos.mjs';
import { overlaps } from '../support/in-page.mjs';
import { violations } from '../support/pages.mjs';
import { phone, stage } from '../support/stage.mjs';

const at = stage();
const LONG_PAGE = '<div style="height: 3000px"></div>';
const picture = () => at.lab.locator('canvas').first();

/** Settings that give a demo its longest legend, or make it quick to draw. */
const SETTINGS = {
  repulsion: 'count="60"',
  collisions: 'color="speed"',
  'elastic-path': 'method="both" forces',
  'flow-field': 'count="100"',
};

/** Tries the widget at many widths, in the page and with `fill`. It is not redrawn between them, which would be slow. */
function misfits(lab, overlaps) {
  const found = [];
  for (const fills of [false, true]) {
    for (const width of [290, 320, 400, 519, 520, 667, 819, 820, 1200]) {
      lab.toggleAttribute('fill', fills);
      Object.assign(lab.style, { width: `${width}px`, height: fills ? '100vh' : '' });
      const height = lab.shadowRoot.querySelector('canvas').clientHeight;
      const faults = overlaps(lab);
      if (height < (fills ? 90 : 150) || height > innerHeight - 50) faults.push(`the picture is ${height} high`);
      found.push(...faults.map((fault) => `${width} by ${innerHeight}${fills ? ' with fill' : ''}: ${fault}`));
    }
  }
  lab.removeAttribute('fill');
  Object.assign(lab.style, { width: '', height: '' });
  return found;
}

async function assertFits(where) {
  await nextFrames(at.lab);
  assert.deepEqual(await at.lab.evaluate(overlaps), [], where);
  const [{ height }, window] = [await picture().boundingBox(), at.page.viewportSize()];
  assert.ok(height >= 150 && height <= window.height - 50, `${where}: the picture is ${height} high`);
}

for (const demo of DEMOS) {
  test(`${demo} fits low and tall windows at any width, folded or not, with nothing covered`, async () => {
    await at.open(`<motion-lab demo="${demo}" ${SETTINGS[demo] ?? ''}></motion-lab>`, phone(320, 375));
    await at.lab.evaluate((element) => element.step(60));
    for (const height of [375, 700]) {
      await at.page.setViewportSize({ width: 320, height });
      for (const fold of ['Show all', 'Show less']) {
        assert.deepEqual(await at.page.evaluate(`(${misfits})(document.querySelector('motion-lab'), ${overlaps})`), []);
        await at.button(fold).dispatchEvent('click');
      }
    }
    assert.deepEqual(at.page.problems, []);
  });
}

test("full screen gives most of a phone to the picture, also on a demo's own page", async () => {
  for (const [width, height] of [
    [390, 760],
    [844, 390],
  ]) {
    await at.open('collisions/index.html', phone(width, height));
    await at.press('Full screen');
    await at.button('Show all').waitFor();
    await assertFits(`${width} × ${height}`);
    assert.ok((await picture().boundingBox()).height > 0.5 * height);
    await at.press('Show all');
    await assertFits(`${width} × ${height}, unfolded`);
  }
});

test('a result or a pad that appears covers nothing, and does not move the picture', async () => {
  for (const width of [320, 844]) {
    await at.open('<motion-lab demo="maze-bot"></motion-lab>', phone(width, 700));
    const before = await picture().boundingBox();
    await at.lab.evaluate((element) => {
      for (let i = 0; i < 300 && element.shadowRoot.querySelector('.status').hidden; i++) element.step(30);
    });
    assert.match(await at.lab.getByRole('status').textContent(), /arrived/);
    await assertFits('the result');
    assert.deepEqual(await picture().boundingBox(), before);

    await at.open('<motion-lab demo="spacepath" controls="full"></motion-lab>', phone(width, 700));
    const unpiloted = await picture().boundingBox();
    await at.press('Fly it yourself');
    await at.button('Burn').waitFor();
    await at.page.evaluate(() => scrollTo(0, 0));
    await assertFits('the pad');
    assert.ok(await at.button('Zoom in').isVisible());
    assert.deepEqual(await picture().boundingBox(), unpiloted);
  }
});

test('a phone is told what a finger can do, and a desktop what a mouse can', async () => {
  const hint = () => at.lab.locator('.hint:visible').innerText();
  await at.open('<motion-lab demo="repulsion"></motion-lab>', phone(320, 700));
  assert.match(await hint(), /^Swipe sideways to turn. Two fingers zoom and pan.$/);
  await at.open('<motion-lab demo="repulsion"></motion-lab>', { viewport: { width: 320, height: 700 } });
  assert.match(await hint(), /^Drag to turn.*right-drag to pan.$/);
});

test('a wide map that is magnified grows into the room above and below it', async () => {
  /** The rows of the picture that are mostly not its background. */
  const rowsInUse = (canvas) => {
    const { data, width, height } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    const pixels = new Uint32Array(data.buffer);
    const rows = Array.from({ length: height }, (_, y) => pixels.subarray(y * width, (y + 1) * width));
    return rows.filter((row) => row.filter((pixel) => pixel !== pixels[0]).length > 0.8 * width).length;
  };
  for (const attributes of ['demo="maze-bot" heat-maps="false"', 'demo="shortest-path" search="a-star"']) {
    await at.open(`<motion-lab ${attributes}></motion-lab>`, phone(320, 700));
    assert.equal(await dropFile(at.lab, `${'.'.repeat(119)}#\n`.repeat(12)), '');
    await nextFrames(at.lab);
    const whole = await picture().evaluate(rowsInUse);
    for (let i = 0; i < 7; i++) await at.button('Zoom in').dispatchEvent('click');
    await nextFrames(at.lab);
    const magnified = await picture().evaluate(rowsInUse);
    assert.ok(whole > 20 && magnified > 4 * whole, `${attributes}: ${whole} rows, then ${magnified}`);
  }
});

test('on a phone on its side, the picture and its buttons are in sight together, and a swipe scrolls on', async () => {
  await at.open('collisions/index.html', phone(844, 390));
  await at.lab.evaluate((element) => element.scrollIntoView());
  assert.ok((await at.isInSight(picture())) && (await at.isInSight(at.button('Play'))));
  const top = await at.page.evaluate(() => scrollY);
  await swipe(at.page, [
    { x: 600, y: 370 },
    { x: 600, y: 100 },
  ]);
  await at.page.waitForFunction((top) => scrollY > top + 100, top);
});

test("a swipe from a slider's track only scrolls, while a tap or a sideways drag sets it", async () => {
  await at.open(`<motion-lab demo="collisions" controls="full"></motion-lab>${LONG_PAGE}`, phone(375, 800));
  await at.lab.evaluate((element) => element.step(5));
  const slider = at.lab.locator('[part=controls]').getByRole('slider').first();
  const along = async (share, rise = 0) => {
    const { x, y, width, height } = await slider.boundingBox();
    return { x: x + share * width, y: y + height / 2 - rise };
  };
  const [scene, place] = [await at.get('scene'), await slider.inputValue()];
  await swipe(at.page, [await along(0.6), await along(0.63, 200)]);
  await at.page.waitForFunction(() => scrollY > 100);
  assert.deepEqual(
    [await at.get('scene'), (await at.get('stats')).steps, await slider.inputValue()],
    [scene, 5, place],
  );

  await at.open('<motion-lab demo="collisions" controls="full"></motion-lab>', phone(375, 800));
  const count = async () => (await at.get('scene')).parameters.count;
  const { x, y, width, height } = await at.lab.locator('[part=controls]').getByRole('slider').first().boundingBox();
  const point = (share) => ({ x: x + share * width, y: y + height / 2 });
  await at.page.touchscreen.tap(point(0.5).x, point(0.5).y);
  const tapped = await count();
  assert.ok(tapped > 2 * scene.parameters.count, `${tapped} spheres`);
  await swipe(at.page, [point(0.5), point(0.1)]);
  assert.ok((await count()) < scene.parameters.count);
});

test('with no controls, a paused widget has a play button, which can then pause it again', async () => {
  await at.open('<motion-lab demo="elastic-path" controls="none"></motion-lab>', phone(320, 568));
  assert.deepEqual(await violations(at.page), []);
  await at.button('Play').tap();
  await at.page.waitForFunction(() => document.querySelector('motion-lab').stats.steps > 0);
  await at.button('Pause').tap();
  assert.equal(await at.get('paused'), true);

  await at.open('<motion-lab demo="elastic-path" controls="none"></motion-lab>', { reducedMotion: 'no-preference' });
  assert.equal(await at.lab.getByRole('button').count(), 0);
});

test("a damaged link's banner closes by Escape or by its button, unless it is all there is to see", async () => {
  const banner = () => at.lab.getByRole('alert');
  for (const close of [() => at.page.keyboard.press('Escape'), () => at.press('Dismiss')]) {
    await at.open('attraction/index.html#scene=1.cut');
    assert.match(await banner().textContent(), /damaged/);
    await close();
    assert.equal(await banner().count(), 0);
  }
  await at.lab.evaluate((element) => {
    element.removeAttribute('scene');
    return element.ready.then(() => Object.assign(element, { demo: 'nothing' }).ready).catch(() => {});
  });
  await at.page.keyboard.press('Escape');
  assert.match(await banner().textContent(), /^demo must be/);
});

test('a message is in sight when the picture has been scrolled away', async () => {
  await at.open(`<motion-lab demo="flow-field" count="100" controls="full"></motion-lab>${LONG_PAGE}`, phone(320, 568));
  await at.page.evaluate(() => scrollTo(0, 450));
  await at.lab.evaluate((element) => element.setAttribute('speed', 'fast'));
  assert.ok(!(await at.isInSight(picture())) && (await at.isInSight(at.lab.getByRole('alert'))));
  assert.deepEqual(await violations(at.page), []);
});

test('a button that disables itself passes the focus on, so that Ctrl+Z still works', async () => {
  await at.open('elastic-path/index.html');
  const remove = at.button('Remove obstacle');
  let previous;
  await remove.focus();
  while (await remove.isEnabled()) {
    previous = await at.get('scene');
    await at.page.keyboard.press('Enter');
    await nextFrames(at.lab);
  }
  assert.ok(await at.lab.evaluate((element) => element.shadowRoot.activeElement?.matches(':enabled')));
  await at.page.keyboard.press('Control+z');
  assert.deepEqual(await at.get('scene'), previous);
});
