// What a frame of the largest demos spends beside its step, by Chromium's profiler. Run it after `./build.sh`.

import { startBrowser, widget } from '../tests/support/browser.mjs';

/** A demo's page, and the frames to warm up with and then to profile. */
const SCENES = [
  ['flow-field/index.html?count=1000000', 20],
  ['collisions/index.html?count=20000', 400],
  ['attraction/index.html?count=5000', 120],
  ['attraction/index.html?count=5000&setup=orbits', 200],
  ['repulsion/index.html?count=1000', 200],
];

/** A sample goes to the first part that names a method on its stack. Minifying keeps the names of methods. */
const PARTS = {
  rewinding: ['keep'],
  readouts: ['updatePanel', 'stats', 'sample'],
  copying: ['positions', 'groups', 'ids', 'bufferData', 'refill'],
  drawing: ['draw'],
  step: ['step'],
  other: ['runFrames'],
};

/** Takes away the GPU's own work, but not the uploads, and lets the profile run frames back to back. */
function prepare() {
  for (const call of ['clear', 'clearBufferfv', 'drawArrays', 'drawArraysInstanced', 'generateMipmap']) {
    WebGL2RenderingContext.prototype[call] = () => {};
  }
  CanvasRenderingContext2D.prototype.drawImage = () => {};
  const waiting = [];
  let now = 1e6;
  window.holdFrames = () => Object.assign(window, { requestAnimationFrame: (callback) => waiting.push(callback) });
  window.runFrames = function runFrames(count) {
    for (let frame = 0; frame < count; frame++) {
      now += 1000 / 60;
      for (const callback of waiting.splice(0)) callback(now);
    }
  };
}

function samplesByPart({ nodes }) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const sums = Object.fromEntries(Object.keys(PARTS).map((part) => [part, 0]));
  function visit({ callFrame, hitCount, children = [] }, callers) {
    const stack = [...callers, callFrame.functionName];
    const part = Object.keys(PARTS).find((part) => PARTS[part].some((name) => stack.includes(name)));
    if (part) sums[part] += hitCount;
    for (const id of children) visit(byId.get(id), stack);
  }
  visit(nodes[0], []);
  return sums;
}

const browser = await startBrowser();
const table = {};
for (const [path, frames] of SCENES) {
  const page = await browser.open(path, { reducedMotion: 'reduce', before: prepare });
  const lab = await widget(page);
  await page.waitForLoadState('networkidle');
  await lab.evaluate((element, frames) => {
    holdFrames();
    element.play();
    runFrames(frames / 2);
  }, frames);
  const session = await page.context().newCDPSession(page);
  await session.send('Profiler.enable');
  await session.send('Profiler.setSamplingInterval', { interval: 400 });
  await session.send('Profiler.start');
  await page.evaluate((frames) => runFrames(frames), frames);
  const { step, ...rest } = samplesByPart((await session.send('Profiler.stop')).profile);
  const parts = [...Object.entries(rest), ['all', Object.values(rest).reduce((sum, samples) => sum + samples)]];
  const shares = parts.map(([part, samples]) => [part, Number(((100 * samples) / step).toFixed(1))]);
  table[path.replace('/index.html', '')] = Object.fromEntries(shares);
  await page.close();
}
await browser.close();
console.log('In per cent of the step:');
console.table(table);
