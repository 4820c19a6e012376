// The three sphere demos, by mouse, touch and keyboard.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, afterEach, before, test } from 'node:test';
import { SphereWorld } from '../../dist/package/esm/index.js';
import { drag, pixels, startBrowser, swipe, widget } from '../support/browser.mjs';

let browser;
let page;
let lab;
before(async () => {
  browser = await startBrowser();
});
afterEach(async () => {
  assert.deepEqual(page.problems, []);
  await page.close();
});
after(() => browser.close());

async function open(demo, options) {
  page = await browser.open(`${demo}/index.html`, { reducedMotion: 'reduce', ...options });
  lab = await widget(page);
}

const camera = () => lab.evaluate((element) => element.scene.edits?.camera);
/** A scene holds no camera until it has been moved. */
const nudgedCamera = async () => {
  await lab.locator('canvas').first().press('ArrowUp');
  return camera();
};
const press = (name) => lab.getByRole('button', { name }).click();
const type = async (label, value) => {
  await lab.getByLabel(`${label}, exact value`, { exact: true }).fill(String(value));
  await page.keyboard.press('Enter');
};
const statsAfter = (steps) =>
  lab.evaluate((element, steps) => {
    element.step(steps);
    return element.stats;
  }, steps);
const assertNear = (actual, expected, tolerance) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);

test('the mouse and the keyboard orbit, zoom and pan', async () => {
  await open('attraction');
  // Green spheres in front of the red one would shift the middle of what is seen of it.
  await type('Spheres', 2);
  const [home, red] = [await nudgedCamera(), await pixels(lab, 'red')];
  const corner = { x: red.x - 300, y: red.y - 150 };
  await drag(page, corner, { x: 80, y: 30 });
  const turned = await camera();
  assert.ok(turned.azimuth < home.azimuth && turned.elevation > home.elevation);
  const before = await pixels(lab, 'red');
  await drag(page, corner, { x: 100, y: 0 }, 'right');
  assertNear((await pixels(lab, 'red')).x - before.x, 100, 10);
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -200);
  await page.keyboard.up('Control');
  await page.waitForFunction(
    (far) => document.querySelector('motion-lab').scene.edits.camera.distance < far,
    home.distance,
  );
  await page.keyboard.press('0');
  assert.equal(await camera(), undefined);
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('-');
  const moved = await camera();
  assert.ok(moved.azimuth > home.azimuth && moved.distance > home.distance);
});

test('one finger orbits, and two pinch and pan', async () => {
  await open('collisions', { viewport: { width: 375, height: 760 }, hasTouch: true });
  const home = await nudgedCamera();
  await swipe(page, [
    { x: 100, y: 400 },
    { x: 200, y: 400 },
  ]);
  assert.ok((await camera()).azimuth < home.azimuth);
  await swipe(
    page,
    [
      { x: 150, y: 400 },
      { x: 100, y: 440 },
    ],
    [
      { x: 200, y: 400 },
      { x: 200, y: 440 },
    ],
  );
  const { distance, target } = await camera();
  assertNear(distance, home.distance / 2, 0.1);
  assert.notDeepEqual(target, home.target);
});

test('the red sphere follows a drag, and the camera stays', async () => {
  await open('attraction');
  await type('Spheres', 2);
  const [home, red] = [await camera(), await pixels(lab, 'red')];
  await drag(page, red, { x: 60, y: -40 });
  const moved = await pixels(lab, 'red');
  assertNear(moved.x - red.x, 60, 5);
  assertNear(moved.y - red.y, -40, 5);
  assert.deepEqual(await camera(), home);
});

test('the careful stepper keeps the energy that the naive one gains', async () => {
  await open('collisions');
  await type('Spheres', 200);
  const careful = await statsAfter(600);
  assert.ok(careful.count === 200 && Math.abs(careful.energyDrift) < 1e-12 && careful.overlap < 1e-9);
  await press('Equal speeds');
  assertNear((await statsAfter(0)).energy, careful.energy, 1e-9);
  await lab.getByLabel('Stepper').selectOption('naive');
  const naive = await statsAfter(600);
  assert.ok(naive.energyDrift > 0.2 && naive.overlap > 0.01);
});

test('readouts download as CSV, and positions as XYZ', async () => {
  await open('collisions');
  const { kineticEnergy } = await statsAfter(60);
  const download = async (name) => {
    const [file] = await Promise.all([page.waitForEvent('download'), press(name)]);
    return (await readFile(await file.path(), 'utf8')).trim().split('\n');
  };
  const [header, ...rows] = (await download('Readouts')).map((line) => line.split(','));
  assert.deepEqual(
    rows.map(([steps]) => Number(steps)),
    [0, 6, 12, 18, 24, 30, 36, 42, 48, 54, 60],
  );
  assert.equal(Number(rows.at(-1)[header.indexOf('kineticEnergy')]), kineticEnergy);
  const [count, , ...atoms] = await download('Positions');
  assert.deepEqual([count, atoms.length], ['28', 28]);
  for (const atom of atoms) assert.match(atom, /^X( -?[0-4]\.\d+){3} 0\.\d+$/);
});

test('a nudged tetrahedron comes back, and a nudged cube twists into an antiprism', async () => {
  await open('repulsion');
  for (const [count, solid, settled, legend] of [
    [4, 3.674235, 3.674235, '4 with 3 neighbours'],
    [8, 19.740774, 19.675288, '8 with 4 neighbours'],
  ]) {
    await type('Spheres', count);
    await press('Platonic solid');
    assertNear((await statsAfter(600)).thomsonEnergy, solid, 1e-6);
    await press('Nudge');
    assert.ok((await statsAfter(60)).thomsonEnergy > solid);
    assertNear((await statsAfter(7200)).thomsonEnergy, settled, 1e-6);
    assert.equal((await lab.getByRole('list', { name: 'Legend' }).textContent()).trim(), legend);
  }
});

test('best spacing searches while paused, and beats the spiral', async () => {
  await open('repulsion');
  await type('Spheres', 44);
  await press('Fibonacci spiral');
  assert.ok((await statsAfter(0)).excess > 1e-4);
  await lab.evaluate((element) => element.addEventListener('finish', () => element.toggleAttribute('data-done')));
  await press('Best spacing');
  await page.locator('[data-done]').waitFor();
  assertNear((await statsAfter(0)).thomsonEnergy, 807.174263085, 1e-6);
});

async function downloadPositions() {
  const [file] = await Promise.all([page.waitForEvent('download'), press('Positions')]);
  const [, about, ...rows] = (await readFile(await file.path(), 'utf8')).trim().split('\n');
  return { about, distances: rows.map((row) => Math.hypot(...row.split(' ').slice(1, 4))) };
}

test('stable orbits are circles at any pull, from the start and when it changes', async () => {
  await open('attraction');
  await lab.evaluate((element) => {
    element.scene = { ...element.scene, parameters: { setup: 'orbits', pull: 2 } };
  });
  const { distances } = await downloadPositions();
  for (const pull of [2, 4, 0.5]) {
    await type('Pull of the red', pull);
    await statsAfter(250);
    for (const [i, now] of (await downloadPositions()).distances.entries()) assertNear(now, distances[i], 0.02);
  }
});

test('a ball pit loses most of its energy, and never more than it had', async () => {
  await open('collisions');
  await lab.evaluate((element) => {
    element.scene = { ...element.scene, parameters: { count: 40, gravity: 6, restitution: 0.6, wallRestitution: 0.6 } };
  });
  const { energyDrift } = await statsAfter(600);
  assert.ok(energyDrift > -1 && energyDrift < -0.7, String(energyDrift));
});

test('a random walk stands out from its crowd', async () => {
  await open('collisions', { colorScheme: 'dark' });
  await lab.evaluate((element) => {
    element.scene = { ...element.scene, parameters: { count: 400, trace: true } };
  });
  const sphere = await pixels(lab, 'yellow');
  await statsAfter(300);
  assert.ok((await pixels(lab, 'yellow')).count > sphere.count + 150);
});

test('a large gas shows each change of its colours and sizes, and its true overlap once it stands still', async () => {
  await open('collisions', { viewport: { width: 400, height: 700 } });
  const pictures = await lab.evaluate((element) => {
    element.scene = { ...element.scene, parameters: { count: 2100, seed: 3, stepper: 'naive' } };
    return [
      ['trace', 'false'],
      ['color', 'speed'],
      ['color', 'random'],
      ['trace', 'true'],
      ['trace', 'false'],
    ].map(([name, value]) => {
      element.setAttribute(name, value);
      element.step(0);
      return element.shadowRoot.querySelector('canvas').toDataURL();
    });
  });
  assert.deepEqual(
    pictures.map((picture) => pictures.indexOf(picture)),
    [0, 1, 0, 3, 0],
  );
  const world = SphereWorld.collisions({ count: 2100, seed: 3 });
  world.configure({ stepper: 'naive' });
  for (let step = 0; step < 5; step++) world.step(1 / 60);
  assert.ok(world.maxOverlap > 0);
  assert.equal((await statsAfter(5)).overlap, world.maxOverlap);
});

test("repulsion's positions state the radius that they lie on", async () => {
  await open('repulsion');
  await press('Platonic solid');
  const { about, distances } = await downloadPositions();
  for (const distance of distances) assertNear(distance, Number(/shell_radius=(\S+)/.exec(about)[1]), 1e-9);
});

const setUp = (parameters) =>
  lab.evaluate((element, parameters) => {
    element.scene = { ...element.scene, parameters };
  }, parameters);

test('the Galton board fills its bins about as widely as the binomial', async () => {
  await open('collisions');
  await setUp({ setup: 'galton' });
  const { landed, spread } = await statsAfter(3000);
  assert.equal(landed, 300);
  assertNear(spread, 1, 0.15);
  await lab.locator('figcaption', { hasText: 'binomial' }).waitFor();
});

test('a dragged piston squeezes the gas along the adiabat', async () => {
  await open('collisions');
  await setUp({ setup: 'piston' });
  await statsAfter(1);
  const { x, y, width, height } = await lab.locator('canvas').first().boundingBox();
  await drag(page, { x: x + 0.86 * width, y: y + 0.53 * height }, { x: -250, y: 0 });
  assert.equal(await camera(), undefined);
  const { volume, pressure, temperature } = await statsAfter(800);
  assert.ok(volume < 0.8);
  assertNear(temperature * volume ** (2 / 3), 1, 0.1);
  assertNear(pressure * volume ** (5 / 3), 1, 0.15);
});

test('the hourglass runs out, and keeps its grains when it is turned over', async () => {
  await open('collisions');
  await setUp({ setup: 'hourglass' });
  const { above, count } = await statsAfter(200);
  assert.ok(above > 0.3 * count && above < 0.9 * count, String(above));
  await press('Turn over');
  await statsAfter(160);
  assert.ok(Math.max(...(await downloadPositions()).distances) < 5);
});

test('as many balls leave the cradle as were lifted', async () => {
  await open('collisions');
  for (const lifted of [1, 2, 3]) {
    await setUp({ setup: 'cradle', lifted });
    let stats;
    do stats = await statsAfter(20);
    while (stats.lastVelocity < 1);
    stats = await statsAfter(10);
    assert.ok(Math.abs(stats.firstVelocity) < 0.05, `${lifted}: ${stats.firstVelocity}`);
    assert.equal(stats.middleVelocity > 1, lifted === 3);
  }
});

test("the pit's paddle stirs it, is moved by keys, and stays in the scene", async () => {
  await open('collisions');
  await setUp({ setup: 'pit' });
  await lab.locator('canvas').first().press('d');
  const { kineticEnergy, overlap } = await statsAfter(200);
  assert.ok(kineticEnergy > 0.1 && overlap < 0.01);
  assert.ok((await lab.evaluate((element) => element.scene.edits.paddle.x)) > 0.1);
});
