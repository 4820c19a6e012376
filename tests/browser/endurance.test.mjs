// Every demo over a long run, and under scenes that have been damaged at random.
// $ROUNDS sets how many damaged scenes each demo gets, and $SEED the first seed.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { dropFile, startBrowser, widget } from '../support/browser.mjs';
import { DEMOS } from '../support/demos.mjs';
import { dice } from '../support/dice.mjs';

const { ROUNDS = 40, SEED = 1 } = process.env;
const sample = (demo) => readFileSync(new URL(`../samples/scenes-1/${demo}.json`, import.meta.url), 'utf8');
const STRANGERS = [null, true, '', 'x', '__proto__', [], {}, [[]], [0], -1, 0, 0.5, 1e-300, 255, 1e5, 2 ** 32, 1e308];

let browser;
let page;
let lab;
before(async () => {
  browser = await startBrowser();
  page = await browser.embed('<motion-lab demo="repulsion" paused style="width: 240px"></motion-lab>');
  lab = await widget(page);
});
after(() => browser.close());

/** Replaces, removes or repeats one value somewhere in `holder`. */
function damage(r, holder) {
  const key = r.pick(...Object.keys(holder));
  const value = holder[key];
  if (value && typeof value === 'object' && Object.keys(value).length > 0 && r.whole(0, 5) > 0) damage(r, value);
  else if (r.whole(0, 5) > 0) holder[key] = structuredClone(r.pick(...STRANGERS));
  else if (Array.isArray(holder)) holder.splice(key, 1, ...r.pick([], [value, value]));
  else delete holder[key];
}

/** The live bytes of a page's script. A paused demo may still be searching, and its garbage would count until it ends. */
async function heapAtRest(page, session) {
  await page.evaluate(async () => {
    const request = requestAnimationFrame;
    let isBusy;
    window.requestAnimationFrame = (callback) => {
      isBusy = true;
      return request(callback);
    };
    do {
      isBusy = false;
      for (let frame = 0; frame < 2; frame++) await new Promise(request);
    } while (isBusy);
    window.requestAnimationFrame = request;
  });
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize = 0 } = await session.send('Runtime.getHeapUsage');
  return usedSize + backingStorageSize;
}

for (const demo of DEMOS) {
  test(`${demo} runs on and restarts in flat memory`, async () => {
    // A page of its own, where no other demo has left free memory for a leak to hide in.
    const page = await browser.embed(`<motion-lab demo="${demo}" paused style="width: 240px"></motion-lab>`);
    const lab = await widget(page);
    const session = await page.context().newCDPSession(page);
    const measureAfter = async (rounds) => {
      const wasm = await lab.evaluate(async (element, rounds) => {
        for (let round = 0; round < rounds; round++) {
          element.reset();
          for (let i = 0; i < 3; i++) element.step(400);
          await new Promise(requestAnimationFrame);
        }
        return motionlab.memorySize();
      }, rounds);
      return { wasm, script: await heapAtRest(page, session), ...(await session.send('Memory.getDOMCounters')) };
    };
    assert.equal(await dropFile(lab, sample(demo)), '');
    let [early, late] = [await measureAfter(4), await measureAfter(12)];
    // A search's large block may not fit in the gaps that earlier ones left, so the memory can take one more step
    // before it settles. A leak goes on growing.
    for (let again = 0; again < 2 && late.wasm > early.wasm; again++) [early, late] = [late, await measureAfter(12)];
    assert.deepEqual({ ...late, script: 0 }, { ...early, script: 0 });
    // Compiled code counts too.
    assert.ok(late.script - early.script < 500_000, `${late.script - early.script} bytes more`);
    await page.close();
  });

  test(`${demo} opens a damaged scene and runs, or refuses it and keeps its own`, async () => {
    assert.equal(await dropFile(lab, sample(demo)), '');
    const scenes = Array.from({ length: Number(ROUNDS) }, (_, i) => {
      const [r, scene] = [dice(Number(SEED) + i), JSON.parse(sample(demo))];
      damage(r, r.pick(scene, scene.edits, scene.edits));
      return JSON.stringify({ ...scene, demo });
    });
    const refused = await lab.evaluate((element, scenes) => {
      const errors = [];
      element.onerror = ({ detail }) => errors.push(detail.stack);
      return scenes.filter((text) => {
        const kept = JSON.stringify(element.scene);
        try {
          element.scene = JSON.parse(text);
        } catch (error) {
          if (error.name === 'MotionlabError' && JSON.stringify(element.scene) === kept) return true;
          throw new Error(`${text}: ${error.stack}`);
        }
        element.step(2);
        // What it saves, it must be able to open.
        element.scene = JSON.parse(JSON.stringify(element.scene));
        if (errors.length > 0 || Object.values(element.stats).some(Number.isNaN)) throw new Error(`${text}: ${errors}`);
        return false;
      }).length;
    }, scenes);
    assert.ok(refused > 0 && refused < scenes.length);
    assert.deepEqual(page.problems, []);
  });
}

test('a link with a letter changed, lost or added gives the same scene, or a message', async () => {
  const text = sample('elastic-path');
  const code = `1.${deflateSync(text).toString('base64url')}`;
  for (let i = 0; i < Number(ROUNDS); i++) {
    const r = dice(Number(SEED) + i);
    const at = r.pick(r.whole(0, 3), r.whole(0, code.length), code.length - r.whole(0, 3));
    const altered = code.slice(0, at) + r.pick('', 'A', '9', '-', '%', ' ', '.', '<') + code.slice(at + r.whole(0, 1));
    const message = await dropFile(lab, `${browser.site}#scene=${altered}`);
    if (message) assert.match(message, /link is damaged|needs a newer motionlab/);
    else assert.deepEqual(await lab.evaluate((element) => element.scene.edits), JSON.parse(text).edits);
  }
});
