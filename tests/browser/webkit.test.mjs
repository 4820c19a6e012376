// The demos, links, files and pinned bits in WebKit, the engine of Safari and of every browser on an iPhone.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { inflateSync } from 'node:zlib';
import * as plain from '../../dist/package/esm/index.js';
import { serveSite } from '../support/browser.mjs';
import { DEMOS } from '../support/demos.mjs';
import { drawsAndMoves, overlaps, runsItsProgram } from '../support/in-page.mjs';
import { runLargeJobs } from '../support/large-jobs.mjs';
import { PINNED, runPinned } from '../support/pinned.mjs';
import { samplesInPage } from '../support/snapshot-samples.mjs';
import { ISOLATION, serveThreadedPage } from '../support/threaded-page.mjs';
import { hasWebKit, startWebKit } from '../support/webkit.mjs';

const sample = (name) => fileURLToPath(new URL(`../samples/scenes-1/${name}`, import.meta.url));
const skip = !hasWebKit && 'WebKitWebDriver is not installed (it is in the Debian package webkit2gtk-driver)';

describe('WebKit', { skip }, () => {
  let home;
  let webkit;
  before(async () => {
    home = await serveSite();
    webkit = await startWebKit();
  });
  after(async () => {
    home.server.close();
    await webkit?.close();
  });

  /** Opens a page, whose widget is then the global `lab`. */
  async function visit(path) {
    await webkit.goto(home.site + path);
    await webkit.evaluate(async () => {
      await customElements.whenDefined('motion-lab');
      window.lab = document.querySelector('motion-lab');
      window.until = async (found) => {
        while (!found()) await new Promise((resolve) => setTimeout(resolve, 20));
        return found();
      };
      await lab.ready;
    });
  }

  const scene = () => webkit.evaluate(() => lab.scene);
  const find = async (selector) =>
    webkit.pathOf(await webkit.evaluate((selector) => until(() => lab.shadowRoot.querySelector(selector)), selector));

  function assertOpenedWhole(opened, name) {
    const saved = JSON.parse(readFileSync(sample(name), 'utf8'));
    assert.deepEqual(opened.parameters, { ...opened.parameters, ...saved.parameters });
    assert.deepEqual(opened.edits, { ...opened.edits, ...saved.edits });
  }

  for (const demo of DEMOS) {
    test(`${demo} draws and moves, and nothing covers anything at 320 pixels wide`, async () => {
      await visit(`embed/index.html?demo=${demo}&paused`);
      await webkit.evaluate(() => Object.assign(lab.style, { width: '320px', height: '560px' }) && null);
      assert.deepEqual(await webkit.evaluate(drawsAndMoves), { steps: 20, moved: true, drawn: true, message: '' });
      assert.deepEqual(await webkit.evaluate(`() => (${overlaps})(lab)`), []);
    });
  }

  test("a demo's program runs in its sandbox", async () => {
    await visit('spacepath/index.html?paused');
    assert.deepEqual(await webkit.evaluate(runsItsProgram), { status: 'Running', firstWord: 'found' });
  });

  test('with no controls, the picture has its own shape, or the height that the page gives', async () => {
    await visit('embed/index.html?demo=elastic-path&paused&controls=none');
    const heights = await webkit.evaluate(() => {
      lab.removeAttribute('fill');
      return ['auto', '200px', '500px'].map((height) => {
        Object.assign(lab.style, { width: '602px', height });
        return [lab.clientHeight, lab.shadowRoot.querySelector('canvas').clientHeight];
      });
    });
    assert.deepEqual(heights.flat(), [402, 400, 200, 198, 500, 498]);
  });

  test('a link opens whole, and Share writes one that holds the same scene', async () => {
    const code = readFileSync(sample('elastic-path.link'), 'utf8')
      .trim()
      .replace(/^.*scene=/, '');
    await visit(`elastic-path/index.html?paused#scene=${code}`);
    const opened = await scene();
    assertOpenedWhole(opened, 'elastic-path.json');
    await webkit.evaluate(() => lab.shadowRoot.querySelector('[part=share]').click());
    const link = await webkit.send(`${await find('#link')}/property/value`);
    assert.deepEqual(JSON.parse(inflateSync(Buffer.from(link.split('#scene=1.')[1], 'base64url'))), opened);
  });

  test('a file from the chooser opens whole', async () => {
    await visit('embed/index.html?demo=elastic-path&paused');
    await webkit.evaluate(() => lab.addEventListener('change', () => Object.assign(window, { changed: true })));
    await webkit.send(`${await find('[type=file]')}/value`, { text: sample('elastic-path.json') });
    await webkit.evaluate(() => until(() => window.changed));
    assertOpenedWhole(await scene(), 'elastic-path.json');
  });

  test('a drag turns the camera, and a link that is copied can be pasted back on the picture', async () => {
    await visit('embed/index.html?demo=repulsion&paused');
    const pointer = (...actions) => webkit.send('/actions', { actions: [{ type: 'pointer', id: 'mouse', actions }] });
    const [down, up] = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }));
    const to = (x, y) => ({ type: 'pointerMove', x, y });
    const control = (value) => {
      const actions = ['keyDown', 'keyUp'].flatMap((type) => ['\uE009', value].map((value) => ({ type, value })));
      return webkit.send('/actions', { actions: [{ type: 'key', id: 'keyboard', actions }] });
    };

    const first = await scene();
    await webkit.evaluate(() => lab.shadowRoot.querySelector('[part=share]').click());
    await webkit.send(`${await find('.copyable button')}/click`, {});
    assert.equal(await webkit.send(`${await find('.notice:not(:empty)')}/text`), 'Copied.');
    await webkit.send(`${await find('dialog header button')}/click`, {});

    await pointer(to(30, 30), down, to(60, 40), to(90, 50), up);
    assert.notDeepEqual(await scene(), first);
    await webkit.evaluate(() => lab.addEventListener('change', () => Object.assign(window, { changed: true })));
    await control('v');
    await webkit.evaluate(() => until(() => window.changed));
    assert.deepEqual(await scene(), first);
  });

  test('every engine gives the same bits as natively', async () => {
    await webkit.goto(`${home.site}docs/index.html`);
    await webkit.evaluate(
      (src) =>
        new Promise((onload) =>
          document.head.append(Object.assign(document.createElement('script'), { src, onload })),
        ).then(() => null),
      `${home.site}motionlab.js`,
    );
    assert.deepEqual(await webkit.evaluate(`() => (${runPinned})(motionlab)`), PINNED);
    const { program, expected } = samplesInPage();
    assert.equal(await webkit.evaluate(`() => ${program}`), expected);
  });

  test('motionlab/threads gives the bits of one thread, isolated or not', async (context) => {
    for (const [headers, threads] of [
      [ISOLATION, 2],
      [{}, 1],
    ]) {
      const { server, origin } = await serveThreadedPage(headers);
      context.after(() => server.close());
      await webkit.goto(origin);
      assert.deepEqual(await webkit.evaluate(() => run()), [threads, runLargeJobs(plain)]);
    }
  });
});
