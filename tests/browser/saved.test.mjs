// The scene through a demo's own progress, reloads, Reset, Back and the address.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { drag, dropFile, pixels, widget } from '../support/browser.mjs';
import { dice } from '../support/dice.mjs';
import { visitor } from '../support/visitor.mjs';

const v = visitor('elastic-path');
const code = (scene) => `1.${deflateSync(JSON.stringify(scene)).toString('base64url')}`;
const spheres = (count) => ({ version: 1, demo: 'repulsion', parameters: { count } });
const untilScene = (test) => v.page.waitForFunction(`(${test})(document.querySelector('motion-lab').scene)`);
const type = async (label, value) => {
  await v.lab.getByLabel(`${label}, exact value`, { exact: true }).fill(String(value));
  await v.page.keyboard.press('Enter');
};

for (const [address, course, setting, restarting] of [
  ['spacepath/index.html', 'sceneSeed', 'Steps a second', 'Angular momentum'],
  ['maze-bot/index.html?speed=600', 'shortest', 'Rounds a second', 'Sees everything'],
  ['maze-bot/index.html?maze=rooms&size=21', 'shortest', 'Rounds a second', 'Sees everything'],
]) {
  test(`${address}: the next course stays through Restart, settings, Undo and a reload`, async () => {
    await v.visit(address);
    const shown = async () => (await v.statsAfter(0))[course];
    const first = await shown();
    await type(setting, 19);
    for (let i = 0; i < 300 && (await v.statsAfter(100))[course] === first; i++);
    const second = await shown();
    assert.notEqual(second, first);
    await v.undo();
    assert.equal(await shown(), second);
    await v.press('Restart');
    assert.equal(await shown(), second);
    await v.lab.getByLabel(restarting).click();
    assert.equal(await shown(), second);
    await v.undo();
    const scene = await v.scene();
    await v.keys('Enter', 'ArrowRight');
    assert.notDeepEqual(await v.scene(), scene);
    assert.deepEqual(await v.undo(), scene);
    await v.reload();
    assert.deepEqual([await v.scene(), await shown()], [scene, second]);
  });
}

test('a reload at once after a change of camera or an edit loses neither, and Reset gives the default', async () => {
  await v.visit('attraction/index.html');
  const first = await v.scene();
  await v.keys('ArrowLeft', '+');
  await drag(v.page, await pixels(v.lab, 'red'), { x: 60, y: -40 });
  const [edited, red] = [await v.scene(), await pixels(v.lab, 'red')];
  await v.reload();
  assert.deepEqual(await v.scene(), edited);
  const again = await pixels(v.lab, 'red');
  assert.ok(Math.hypot(again.x - red.x, again.y - red.y) < 10);
  await v.page.waitForURL(/#scene=/);
  await v.reload();
  assert.deepEqual(await v.scene(), edited);
  await v.press('Reset');
  assert.deepEqual(await v.scene(), first);
  await v.page.getByRole('button', { name: 'Stable orbits' }).click();
  await v.press('Reset');
  assert.deepEqual(await v.scene(), first);
});

test("after a reload, Reset still gives the scene of the page's query", async () => {
  await v.visit('repulsion/index.html?count=20');
  const first = await v.scene();
  await type('Spheres', 7);
  await v.page.waitForURL(/html#scene=/);
  await v.reload();
  assert.equal((await v.scene()).parameters.count, 7);
  await v.press('Reset');
  assert.deepEqual(await v.scene(), first);
});

test('a map that is too large for the address is kept through a reload, and a copy of the address says so', async () => {
  await v.visit('flow-field/index.html?count=100');
  const r = dice(1);
  const table = r.list(240, 240, () => r.list(320, 320, () => r.whole(1, 254)).join()).join('\n');
  const first = await v.scene();
  assert.equal(await dropFile(v.lab, table), '');
  const scene = await v.scene();
  assert.deepEqual(await v.undo(), first);
  await v.page.keyboard.press('Control+y');
  await v.reload();
  assert.deepEqual(await v.scene(), scene);
  await v.page.waitForURL(/#stored$/);
  // A reload before the widget has started must not put the default map in its place.
  await v.page.route('**/*.wasm', () => {});
  await v.page.reload();
  await v.page.reload();
  await v.page.unroute('**/*.wasm');
  await v.reload();
  assert.deepEqual(await v.scene(), scene);
  // The history's entry must be enough, since a still larger map does not fit in the session's storage.
  await v.page.addInitScript(() => sessionStorage.clear());
  await v.reload();
  assert.deepEqual(await v.scene(), scene);
  await v.visit(`${v.page.url().replace('#', '?count=100#')}`);
  assert.match(await v.lab.getByRole('alert').textContent(), /too large for an address/);
});

test("on the site, Back returns from another demo's file, and from a link, which the query does not override", async () => {
  await v.visit('repulsion/index.html?count=20&theme=dark');
  await v.page.evaluate((code) => location.assign(`#scene=${code}`), code(spheres(8)));
  await untilScene((scene) => scene.parameters.count === 8);
  await v.page.waitForURL(/html\?theme=dark#scene=/);
  await v.page.goBack();
  await widget(v.page);
  await untilScene((scene) => scene.parameters.count === 20);

  await v.keys('ArrowLeft', 'ArrowUp');
  const edited = await v.scene();
  dropFile(v.lab, JSON.stringify({ version: 1, demo: 'collisions', parameters: { count: 5 } })).catch(() => {});
  await v.page.waitForURL(/collisions\/index\.html#scene=/);
  await widget(v.page);
  assert.equal((await v.statsAfter(0)).count, 5);
  await v.page.goBack();
  await widget(v.page);
  assert.deepEqual(await v.scene(), edited);
});

test("embedded, Undo returns from another demo's file, Reset gives the embedder's scene, and nothing is stored", async () => {
  await v.open(`demo="repulsion" scene="${code(spheres(9))}" push="2"`);
  const first = await v.scene();
  await v.keys('ArrowLeft');
  const edited = await v.scene();
  const other = JSON.stringify({ version: 1, demo: 'spacepath', parameters: {} });
  assert.equal(await dropFile(v.lab, other), '');
  assert.equal(await v.lab.getAttribute('demo'), 'spacepath');
  assert.deepEqual([await v.undo(), await v.lab.getAttribute('demo')], [edited, 'repulsion']);
  for (const text of [JSON.stringify(spheres(3)), other]) {
    assert.equal(await dropFile(v.lab, text), '');
    await v.press('Reset');
    await widget(v.page);
    assert.deepEqual(await v.scene(), first);
  }
  const stored = await v.page.evaluate(() => [
    localStorage.length,
    sessionStorage.length,
    history.state,
    location.hash,
  ]);
  assert.deepEqual(stored, [0, 0, null, '']);
});

test('a parameter whose name begins with "on" is taken from the query', async () => {
  await v.visit('embed/index.html?demo=flow-field&count=10&on-arrive=gather&onclick=alert(1)');
  assert.deepEqual([(await v.scene()).parameters.onArrive, await v.lab.getAttribute('onclick')], ['gather', null]);
});

test('the last row of the readouts is what the page shows', async () => {
  await v.open('demo="repulsion" count="12"');
  const lastRow = async () => {
    const [keys, ...rows] = (await v.download('Readouts')).trim().split('\n');
    return Object.fromEntries(keys.split(',').map((key, i) => [key, Number(rows.at(-1).split(',')[i])]));
  };
  const { energy } = await v.statsAfter(9);
  assert.deepEqual(await lastRow().then((row) => [row.steps, row.energy]), [9, energy]);
  await v.press('Best spacing');
  await v.lab.getByRole('button', { name: 'Nudge' }).waitFor();
  await v.page.waitForFunction(() => document.querySelector('motion-lab').stats.excess === 0);
  assert.equal((await lastRow()).excess, 0);
});

test("Undo leaves what the page has set, and a demo's own next course is no change by the visitor", async () => {
  await v.open();
  await v.keys('Enter', 'ArrowUp');
  await v.set('stiffness', '0.25');
  assert.equal((await v.undo()).parameters.stiffness, 0.25);

  await v.open('demo="maze-bot" maze="rooms" size="15" speed="600"');
  const heard = await v.lab.evaluate(async (element) => {
    const types = new Set();
    for (const type of ['change', 'advance']) element.addEventListener(type, () => types.add(type));
    element.step(2000);
    await new Promise((resolve) => setTimeout(resolve));
    return [...types];
  });
  assert.deepEqual(heard, ['advance']);
});
