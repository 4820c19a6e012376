// The widget in awkward places: sandboxed frames, a copied script, other encodings and strict policies.

import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { transform } from 'esbuild';
import { nextFrames, pixels, serve } from '../support/browser.mjs';
import { phone, stage } from '../support/stage.mjs';

const at = stage();
const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const notice = () => at.lab.locator('dialog').getByRole('status').last();
const snippets = () => at.lab.locator('textarea').evaluateAll((areas) => areas.map((area) => area.value));

async function openDialog(view) {
  await at.press(view);
  await at.button('Close').waitFor();
}

test('it runs in a sandboxed frame, and claims no download that the sandbox may have dropped', async () => {
  for (const sandbox of ['allow-scripts', 'allow-scripts allow-same-origin']) {
    const address = `${at.browser.site}embed/index.html?demo=repulsion&count=12`;
    await at.open(`<iframe sandbox="${sandbox}" src="${address}" width="900" height="700"></iframe>`, {
      script: false,
    });
    assert.ok((await pixels(at.lab, 'green')).count > 100);
    assert.equal((await at.get('stats')).count, 12);
    assert.deepEqual(at.page.problems, []);

    await at.press('Readouts (CSV)');
    assert.match(await at.lab.getByRole('alert').textContent(), /does not allow downloads/);
    await openDialog('Share');
    assert.ok((await snippets())[0].startsWith(`${at.browser.site}repulsion/`));
    await at.press('Save scene file');
    assert.match(await notice().textContent(), /^Your browser was asked .* does not allow downloads/);
  }
});

test("the site's script offers links to the site from another origin", async () => {
  await at.open('<motion-lab demo="repulsion"></motion-lab>');
  await openDialog('Share');
  await at.lab.getByLabel('Link', { exact: true }).waitFor();
  assert.ok((await fetch((await snippets())[0])).ok);
  assert.deepEqual(at.page.problems, []);
});

test('a copy of the script beside a page offers only what works, even if the host answers every address', async (t) => {
  const html = '<!doctype html><script src="motionlab.js"></script><motion-lab demo="repulsion"></motion-lab>';
  const { server, origin } = await serve(({ url }, response) => {
    const [type, text] = url === '/motionlab.js' ? ['javascript', read('dist/site/motionlab.js')] : ['html', html];
    response.writeHead(200, { 'content-type': `text/${type}` }).end(text);
  });
  t.after(() => server.close());
  await at.open(`${origin}/lesson.html`);
  await openDialog('Share');
  assert.deepEqual(await snippets(), []);
  await at.press('Close');
  await openDialog('Embed');
  const element = '<motion-lab demo="repulsion"></motion-lab>';
  assert.deepEqual(await snippets(), [`<script src="${origin}/motionlab.js"></script>\n${element}`]);
});

test('Embed in the offline file gives the script that its snippet needs', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'motionlab-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const keep = (name, content) => {
    writeFileSync(join(folder, name), content);
    return pathToFileURL(join(folder, name)).href;
  };
  await at.open('repulsion/index.html?count=9');
  await openDialog('Share');
  await at.open(keep('offline.html', await at.download('Download as one HTML file')));
  await openDialog('Embed');
  const [snippet, ...others] = await snippets();
  assert.deepEqual(others, []);
  keep('motionlab.js', await at.download('Download motionlab.js'));
  await at.open(keep('lesson.html', snippet));
  assert.equal((await at.get('stats')).count, 9);
});

test("the Embed dialog's messages are in sight on a phone, and a failed download names its cause", async () => {
  for (const window of [phone(320, 568), phone(844, 390)]) {
    await at.open('attraction/index.html', window);
    await openDialog('Embed');
    await at.press('Copy script');
    await notice().getByText('Copied.').waitFor();
    assert.ok(await at.isInSight(notice()));
    await at.page.route('**/motionlab.js', (route) => route.abort());
    await at.press('Download as one HTML file');
    await notice().getByText('needs motionlab.js, but the site could not be reached').waitFor();
    assert.ok((await at.isInSight(notice())) && (await at.isInSight(at.button('Close'))));
  }
});

test('messages are in sight in a frame that is taller than the window', async () => {
  // The outer page may scroll some frames after it is asked to.
  const assertComesIntoSight = async (message) => {
    for (let i = 0; i < 30 && !(await at.isInSight(message)); i++) await nextFrames(at.lab);
    assert.ok(await at.isInSight(message));
  };
  const address = `${at.browser.site}embed/index.html?demo=repulsion`;
  await at.open(`<iframe src="${address}" width="820" height="700"></iframe>`, { script: false, ...phone(844, 390) });
  await at.press('Readouts (CSV)');
  await assertComesIntoSight(at.lab.getByRole('alert'));
  await openDialog('Embed');
  await at.page.evaluate(() => scrollTo(0, 0));
  await at.press('Copy script');
  await notice().getByText(/Cop/).waitFor();
  await assertComesIntoSight(notice());
});

test('the script is ASCII, so its text is the same in a page of any encoding', async () => {
  const code = read('dist/site/motionlab.js').replace(/\/\*!.*?\*\//gs, '');
  assert.equal(/.{0,40}\P{ASCII}.{0,40}/u.exec(code)?.[0], undefined);
  const headers = { 'content-type': 'text/html; charset=windows-1252' };
  await at.open('<motion-lab demo="flow-field" count="100" controls="full"></motion-lab>', { headers });
  const text = await at.lab.locator('.frame').innerText();
  assert.ok(/^\s*Readouts \(CSV\)/m.test(text) && text.includes('160 × 100'), text);
});

test('it works under the Trusted Types policy that the manual gives', async () => {
  const [, allowed] = /`(trusted-types [^`]*)`/.exec(read('docs/embedding.md'));
  const headers = { 'content-security-policy': `require-trusted-types-for 'script'; ${allowed}` };
  await at.open('<motion-lab demo="collisions"></motion-lab>', { headers });
  await openDialog('Embed');
  await at.lab.locator('dialog motion-lab').evaluate((preview) => preview.ready);
  assert.deepEqual(at.page.problems, []);
});

test("the styles need no prefix or rewriting for the README's oldest browsers, and no varying is flat", async () => {
  const stated = /widget needs\s+Chrome\s+(\d+),\s+Firefox\s+(\d+)\s+or\s+Safari\s+(\d+\.\d+)/.exec(read('README.md'));
  const target = ['chrome', 'firefox', 'safari'].map((name, i) => name + stated[i + 1]);
  const before = () => {
    const { replaceSync } = CSSStyleSheet.prototype;
    window.sheets = [];
    CSSStyleSheet.prototype.replaceSync = function (text) {
      sheets.push(text);
      replaceSync.call(this, text);
    };
  };
  await at.open('<motion-lab demo="repulsion"></motion-lab>', { before });
  await openDialog('Share');
  const css = (await at.page.evaluate(() => sheets)).join('');
  assert.match(css, /-webkit-mask-image/);
  const [forOld, forNew] = await Promise.all([target, []].map((target) => transform(css, { loader: 'css', target })));
  assert.equal(forOld.code, forNew.code);

  for (const name of readdirSync(new URL('../../www/', import.meta.url), { recursive: true })) {
    if (name.endsWith('.glsl')) assert.doesNotMatch(read(`www/${name}`), /^\s*flat\s/m, name);
  }
});
