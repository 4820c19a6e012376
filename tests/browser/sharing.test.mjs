// Links, scene files, undo, the Embed dialog and recordings.

import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, afterEach, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { deflateSync, inflateSync } from 'node:zlib';
import { drag, dropFile, pixels, startBrowser, widget } from '../support/browser.mjs';
import { DEMOS } from '../support/demos.mjs';
import { violations } from '../support/pages.mjs';

const scratch = mkdtempSync(join(tmpdir(), 'motionlab-'));
let browser;
let page;
let lab;
before(async () => {
  browser = await startBrowser();
});
afterEach(() => page.close());
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

async function visit(url) {
  await page?.close();
  page = await browser.open(url, { reducedMotion: 'reduce' });
  lab = await widget(page);
}

async function embed(body, options) {
  await page?.close();
  page = await browser.embed(body, { reducedMotion: 'reduce', ...options });
}

const scene = () => lab.evaluate((element) => element.scene);
const press = (name) => lab.getByRole('button', { name, exact: true }).first().click();
const alert = () => lab.getByRole('alert').first().textContent();
const code = (value) => `1.${deflateSync(JSON.stringify(value)).toString('base64url')}`;

/** The readouts some steps into the run. */
const outcome = () =>
  lab.evaluate((element) => {
    element.reset();
    element.step(30);
    return element.stats;
  });

async function download(name) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(name)]);
  const path = join(scratch, file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

const drop = (bytes) => dropFile(lab, bytes);

/** Leaves a scene with a changed parameter and an edit. */
async function editAttraction() {
  await visit('attraction/index.html');
  await lab.getByLabel('Spheres, exact value').fill('9');
  await page.keyboard.press('Enter');
  await drag(page, { x: 120, y: 260 }, { x: 60, y: 20 });
  const edited = await scene();
  assert.ok(edited.parameters.count === 9 && edited.edits);
  return { edited, run: await outcome() };
}

test('a link, a file and an offline page each give the same scene and the same run', async () => {
  const { edited, run } = await editAttraction();
  await press('Share');
  const link = await lab.getByLabel('Link', { exact: true }).inputValue();
  assert.deepEqual(JSON.parse(inflateSync(Buffer.from(link.split('#scene=1.')[1], 'base64url'))), edited);
  assert.deepEqual(await violations(page), []);
  const [file, offline] = [await download('Save scene file'), await download('Download as one HTML file')];

  for (const address of [link, pathToFileURL(offline).href]) {
    await visit(address);
    assert.deepEqual([await scene(), await outcome()], [edited, run]);
    assert.deepEqual(
      page.problems.filter((problem) => !problem.endsWith(address)),
      [],
    );
  }
  // The offline page can save itself again.
  await press('Share');
  await visit(pathToFileURL(await download('Download as one HTML file')).href);
  assert.deepEqual(await scene(), edited);

  await embed('<motion-lab demo="repulsion"></motion-lab>');
  lab = await widget(page);
  const text = `\ufeff${JSON.stringify(edited, null, 2).replaceAll('\n', '\r\n')}\r\n`;
  const wide = Buffer.from(text, 'utf16le');
  assert.match(await drop(wide.subarray(2)), /byte order mark/);
  for (const bytes of [readFileSync(file), text, wide, Buffer.from(wide).swap16(), link, readFileSync(offline)]) {
    assert.equal(await drop(bytes), '');
    assert.deepEqual([await scene(), await outcome()], [edited, run]);
    await lab.evaluate((element) =>
      element.setAttribute('count', String(Number(element.getAttribute('count') ?? 20) + 1)),
    );
  }
});

test('a damaged or newer link or file is named as such, and leaves the scene alone', async () => {
  const good = { version: 1, demo: 'attraction', parameters: { count: 7 } };
  await visit(`attraction/index.html#scene=${code(good).slice(0, -9)}`);
  assert.match(await alert(), /link is damaged/);
  assert.equal((await scene()).parameters.count, 23);
  await page.evaluate((code) => location.assign(`#scene=${code}).`), code(good));
  await page.waitForFunction(() => document.querySelector('motion-lab').stats.count === 7);

  const kept = await scene();
  const bomb = `1.${deflateSync(Buffer.alloc(200e6, ' ')).toString('base64url')}`;
  const links = [
    [code(good).replace(/^1/, '2'), /needs a newer motionlab/],
    [code({ ...good, version: 2 }), /needs a newer motionlab/],
    [code(good).replace(/(?<=^.{20})./, (letter) => (letter === 'A' ? 'B' : 'A')), /link is damaged/],
    [code({ ...good, parameters: { count: -1 } }), /scene\.parameters\.count must be/],
    [code([]), /scene must be an object/],
    [bomb, /larger than 64 MB/],
  ];
  for (const [link, message] of links) assert.match(await drop(`${page.url().split('#')[0]}#scene=${link}`), message);
  assert.match(await drop(JSON.stringify(good).slice(0, -5)), /scene is damaged/);
  for (const stranger of ['', 'hello', Buffer.from([0x89, 0x50, 0, 0xff])])
    assert.match(await drop(stranger), /not a motionlab scene/);
  assert.deepEqual(await scene(), kept);
});

test('the samples of every version open whole, from their files and their links', async () => {
  const samples = new URL('../samples/', import.meta.url);
  await embed('<motion-lab demo="repulsion" controls="none" style="width: 200px"></motion-lab>');
  lab = await widget(page);
  for (const version of readdirSync(samples).filter((name) => name.startsWith('scenes-'))) {
    for (const demo of DEMOS) {
      const read = (extension) => readFileSync(new URL(`${version}/${demo}.${extension}`, samples), 'utf8');
      const saved = JSON.parse(read('json'));
      for (const text of [read('json'), read('link')]) {
        const opened = await lab.evaluate(async (element, text) => {
          element.scene = { version: 1, demo: 'repulsion' };
          element.setAttribute('scene', text);
          await element.ready;
          return element.scene;
        }, text);
        assert.deepEqual(opened, { ...saved, parameters: { ...opened.parameters, ...saved.parameters } });
      }
    }
  }
});

test("a demo's page keeps its scene through a reload, and sends another demo's to its own page", async () => {
  await visit('repulsion/index.html');
  await press('Platonic solid');
  await page.waitForURL(/#scene=/);
  await page.reload();
  lab = await widget(page);
  assert.equal((await scene()).parameters.layout, 'platonic');
  await page.goto(`${browser.site}repulsion/index.html#scene=${code({ version: 1, demo: 'collisions' })}`);
  await page.waitForURL(/collisions\/index\.html#scene=/);
});

test('undo and redo walk through edits and settings, by button and by key', async () => {
  await visit('elastic-path/index.html');
  const scenes = [await scene()];
  await drag(page, await pixels(lab, 'green'), { x: 30, y: 60 });
  scenes.push(await scene());
  // One slide is one change.
  const slider = await lab.locator('[part=controls]').getByRole('slider').first().boundingBox();
  await drag(page, { x: slider.x + 20, y: slider.y + 12 }, { x: 150, y: 0 });
  scenes.push(await scene());
  await press('Reset');
  assert.equal(new Set(scenes.map((each) => JSON.stringify(each))).size, 3);

  for (const wanted of [2, 1, 0, 0]) {
    await lab.getByRole('button', { name: 'Undo' }).click({ force: true });
    assert.deepEqual(await scene(), scenes[wanted]);
  }
  for (const [key, wanted] of [
    ['Control+y', 1],
    ['Control+Shift+z', 2],
    ['Control+z', 1],
  ]) {
    await page.keyboard.press(key);
    assert.deepEqual(await scene(), scenes[wanted]);
  }
  await drag(page, await pixels(lab, 'green'), { x: 10, y: -40 });
  await lab.getByRole('button', { name: 'Redo', disabled: true }).waitFor();
});

test('the Embed dialog previews the scene, and both its snippets give it on another site', async () => {
  const { edited, run } = await editAttraction();
  await press('Embed');
  await lab.getByLabel('Theme').selectOption('dark');
  const preview = lab.locator('dialog motion-lab');
  assert.deepEqual(await preview.evaluate((element) => element.ready.then(() => element.scene)), edited);
  assert.deepEqual(await violations(page), []);
  const [script, frame] = await lab.locator('textarea').evaluateAll((areas) => areas.map((area) => area.value));
  await page.keyboard.press('Escape');
  await preview.waitFor({ state: 'detached' });

  for (const snippet of [script, frame]) {
    await embed(snippet, { script: false });
    lab = await widget(snippet === frame ? page.frameLocator('iframe') : page);
    assert.deepEqual([await scene(), await outcome(), await lab.getAttribute('theme')], [edited, run, 'dark']);
    assert.deepEqual(page.problems, []);
  }
});

test('it saves a PNG, a GIF and a video that play, and a recording can be cancelled', async () => {
  await visit('elastic-path/index.html');
  await press('Save');
  assert.deepEqual(await violations(page), []);
  assert.equal(readFileSync(await download('PNG')).readUInt32BE(16), 2000);

  const seconds = lab.getByLabel('Length in seconds, exact value');
  await seconds.fill('1');
  await seconds.blur();
  const gif = readFileSync(await download('GIF')).toString('base64');
  const video = readFileSync(await download('Video')).toString('base64');
  const played = await page.evaluate(
    async (files) => {
      const [data, film] = files.map((text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)));
      const decoder = new ImageDecoder({ data, type: 'image/gif' });
      const { image } = await decoder.decode({ frameIndex: 19 });
      const video = Object.assign(document.createElement('video'), { src: URL.createObjectURL(new Blob([film])) });
      await new Promise((resolve, reject) => Object.assign(video, { onloadeddata: resolve, onerror: reject }));
      return [decoder.tracks.selectedTrack.frameCount, image.duration, image.displayWidth, video.videoWidth];
    },
    [gif, video],
  );
  assert.deepEqual(played, [20, 50_000, 640, 1280]);

  await seconds.fill('30');
  await seconds.blur();
  page.on('download', () => page.problems.push('a cancelled recording was saved'));
  for (const kind of ['GIF', 'Video']) {
    await press(kind);
    await page.waitForFunction(
      (bar) => bar.value > 0,
      await lab.getByRole('progressbar', { name: 'Recording' }).elementHandle(),
    );
    await press('Cancel');
    await lab.getByText('Cancelled.').waitFor();
  }
  assert.deepEqual(page.problems, []);
});
