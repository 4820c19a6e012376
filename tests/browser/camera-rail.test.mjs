// The camera rail demo.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { drag, pixels, swipe, tap } from '../support/browser.mjs';
import { PHONE, visitor } from '../support/visitor.mjs';

const v = visitor('camera-rail');

test('in every set the camera rides from end to end, and always has a rail', async () => {
  await v.open('view="ride" speed="6" style="width: 200px"');
  for (const preset of ['course', 'knot', 'rocks']) {
    await v.set('preset', preset);
    let farthest = 0;
    for (let i = 0; i < 20; i++) {
      const { status, progress, jumps } = await v.statsAfter(30);
      assert.match(status, /^settl/, preset);
      assert.equal(jumps, 0, preset);
      farthest = Math.max(farthest, progress);
    }
    assert.ok(farthest > 0.95, `${preset}: ${farthest}`);
  }
});

test('the mouse and the keyboard move an end, and the rail follows', async () => {
  await v.open('view="orbit" motion="0"');
  const end = async () => (await v.download('Rail')).trim().split('\n').at(-1).split(',').map(Number);
  const first = await end();
  await v.keys('Enter', 'Enter', 'u', 'u');
  assert.deepEqual(await end(), [first[0], first[1], first[2] + 0.5]);
  assert.equal((await v.statsAfter(600)).status, 'settled');

  await v.keys('Escape');
  await drag(v.page, await pixels(v.lab, 'green'), { x: -20, y: 20 });
  const { moves } = await v.edits();
  assert.deepEqual(moves, [[1, ...(await end())]]);
  assert.notEqual(moves[0][1], first[0]);
});

test('on a phone the inset leaves the target in sight, and a finger moves and lifts it', async () => {
  await v.open('view="orbit" motion="0"', PHONE);
  const bare = await pixels(v.lab, 'green');
  await v.set('view', 'both');
  assert.ok(bare.count > 5 && (await pixels(v.lab, 'green')).count >= bare.count);
  await tap(v.page, bare);
  await v.lab.getByRole('button', { name: 'Lift' }).tap();
  assert.deepEqual((await v.edits()).moves, [[1, 9, 1, 1.85]]);
  await swipe(v.page, [bare, { x: bare.x - 10, y: bare.y + 30 }]);
  assert.ok((await v.edits()).moves[0][1] < 8);
});

test('a tall block is gripped at its very top', async () => {
  await v.open('view="orbit" motion="0"');
  // The turning door is the one blue thing.
  const top = await v.lab.evaluate((element) => {
    const canvas = element.shadowRoot.querySelector('canvas');
    const { data, width } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    const isBlue = (i) => data[i + 2] > 150 && data[i + 2] > 1.3 * data[i + 1] && data[i + 1] > 1.3 * data[i];
    const first = data.findIndex((_, i) => i % 4 === 0 && isBlue(i) && isBlue(i + 32 * width)) / 4;
    const { left, top } = canvas.getBoundingClientRect();
    return { x: left + (first % width), y: top + Math.floor(first / width) + 4 };
  });
  await drag(v.page, top, { x: 0, y: 30 });
  const { moves, camera } = await v.edits();
  assert.deepEqual([moves.map(([thing]) => thing), camera], [[5], undefined]);
});

test('while riding, nothing zooms the view that is hidden', async () => {
  await v.open('view="ride"');
  await v.keys('+', '-', '-');
  assert.equal((await v.edits()).camera, undefined);
  assert.ok(await v.lab.getByRole('button', { name: 'Zoom in' }).isDisabled());
});

test('"Too wide for the hoop" always has a way round', async () => {
  await v.visit('camera-rail/index.html', { viewport: { width: 320, height: 600 } });
  await v.page.getByRole('button', { name: 'Too wide for the hoop' }).evaluate((button) => {
    button.click();
    document.querySelector('motion-lab').pause();
  });
  const widest = async () => {
    const rows = (await v.download('Rail')).trim().split('\n').slice(1);
    return Math.max(...rows.map((row) => Math.abs(row.split(',')[1])));
  };
  for (let i = 0; i < 30; i++) assert.match((await v.statsAfter(30)).status, /^settl/);
  assert.ok((await widest()) > 2.5);
});

test('an OBJ file is fitted to the room, kept in the scene, and ridden round', async () => {
  await v.open('view="ride" speed="6" style="width: 200px"');
  const drop = (text) =>
    v.lab.evaluate((element, text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], 'screen.obj'));
      const init = { bubbles: true, composed: true, cancelable: true };
      element.shadowRoot.querySelector('canvas').dispatchEvent(new DragEvent('drop', { dataTransfer, ...init }));
    }, text);
  await drop('v 0,5 0 0');
  await v.lab.getByText('line 1, column 3').waitFor();
  // A floor, and a screen across it. With y up, the screen is 3.2 metres high in the room.
  await drop(
    'v -200 0 -90\nv 200 0 -90\nv 200 0 90\nv -200 0 90\nv 0 0 -90\nv 0 0 90\nv 0 100 90\nv 0 100 -90\nf 1 2 3 4\nf 5 6 7 8',
  );
  await v.lab.getByText('screen.obj').waitFor({ state: 'attached' });
  await v.lab.evaluate((element) => {
    element.scene = JSON.parse(JSON.stringify(element.scene));
  });
  const { file, triangles, length, jumps, x } = await v.statsAfter(200);
  assert.deepEqual([file, triangles, jumps], ['screen.obj', 4, 0]);
  assert.ok(length > 18.5 && x > 0, `${length}, ${x}`);
});
