// The articles' figures: that each shows what its text claims, and how they all load, move, and take input.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, afterEach, before, test } from 'node:test';
import { drag, nextFrames, startBrowser, swipe, widget } from '../support/browser.mjs';
import { DEMOS } from '../support/demos.mjs';
import { assertFitsAPhone, violations } from '../support/pages.mjs';

/** The numbers in a figure's lines, in order. */
const numbersIn = (text) => text.match(/\d[\d,]*(\.\d+)?/g).map((number) => Number(number.replaceAll(',', '')));
const holds = (claim) => (text) => claim(...numbersIn(text));

/** What the lines under each figure must say of its still picture. Panels are parted by a bar. */
const CLAIMS = {
  'elastic-path': {
    // k |(−49, 30) + (91, 30)|, and α / (d + 10)² at √(20² + 32²) − 22 from the rim.
    bead: /pull with 11\.0, .* pushes with 6\.0/,
    chain: /goes through/,
    trap: /goes through.* \| .*clear/,
    route: holds((route, band) => route < band && band < 1.2 * route),
    sides: holds((excess) => excess > 0 && excess < 10),
    traveller: /^Hit .* \| Not hit/,
  },
  'camera-rail': {
    spline: /pass through.* \| .*clear/,
    cubes: holds((_, length) => length > 11),
    route: holds((route, rail) => route > 10.6 && Math.abs(rail / route - 1) < 0.15),
    hoop: /through the hoop/,
    lens: /0\.85 m out, with 0\.57 m .* clips/,
    ride: /moving|hurrying|waiting|evading/,
  },
  spacepath: {
    moves: /\(2, 0\), .* \(3, −1\)/,
    stopping: /distance of 77, 32 too far/,
    race: holds((all, fewest, few, steps) => all > 100 * 49 * 33 && few < all / 100 && steps === fewest),
    shadows: holds((truth, sum, slowest) => slowest <= truth && truth < sum),
    asteroids: /crashes.* \| .*arrives/,
  },
  'shortest-path': {
    dijkstra: holds((steps, length) => steps > 500 && length === 28.7),
    guess: holds((steps, length) => steps < 200 && length === 28.7),
    jumps: holds((steps, length) => steps < 30 && length === 28.7),
    zigzag: /8\.2% longer/,
    light: holds((steps, length) => steps < 30 && length < 28),
    radius: holds((length) => length > 23 && length < 26),
  },
  'flow-field': {
    searches: holds((many, _, once) => many > 10 * once),
    wave: /5\.83 \+ 1 × 5 = 10\.83/,
    arrows: /costs 25\.0/,
    rays: holds((eight, any) => eight > 7 && any < 1),
    repair: /^45 of 446/,
    gradual: holds((right, all) => right > 1500 && right < all),
    bodies: holds((sunk, all) => sunk > all / 2),
    doors: holds((without, _, withCongestion) => withCongestion <= without && without < 200),
    orders: holds((near) => near > 0),
  },
  'maze-bot': {
    sight: holds((seen, inRange) => seen < inRange && inRange === 197),
    scores: holds((straight, aim) => aim >= straight),
    cup: holds((scores, _, replan) => scores > 2 * replan),
    mend: holds((changed, fresh) => changed > 0 && changed < fresh / 3),
  },
  collisions: {
    tunnel: /straight through \| .* 100\.0%/,
    energy: holds((naive, exact) => naive > 200 && exact === 100),
    impact: /root is at 1\.5 s/,
    speeds: holds((each, untouched) => each > 2 && untouched < 200),
    rolling: /rolling \| .* 0\.714, .* 0\.714/,
    pile: holds((_, __, overlap) => overlap < 1),
  },
  attraction: {
    euler: holds((_, euler, __, leapfrog) => euler > 6 && leapfrog === 4),
    kick: holds((euler, leapfrog) => euler > 3 * leapfrog),
    drift: holds((euler, leapfrog) => euler > 50 && leapfrog < 5),
    atom: /With 6 caught/,
    tree: holds((all, near, clumps) => all === 1999 && clumps > 0 && near + clumps < all / 5),
  },
  repulsion: {
    settle: holds((free, dragged) => free > dragged && dragged < 0.1),
    twist: /antiprism \| 19\.68/,
    solids: /was 19\.7408, and is now 19\.6753/,
    minima: holds((best, all) => all === 40 && best < 20),
    fives: /12 with 5, 60 with 6\. .* 12$/,
  },
};

const CALM = { reducedMotion: 'reduce' };
/** The sandbox is slow to start on an emulated GPU, and does not start while it is hidden. */
const WITHOUT_SANDBOX = {
  ...CALM,
  before: () => {
    document.adoptedStyleSheets = [new CSSStyleSheet()];
    document.adoptedStyleSheets[0].replaceSync('main > motion-lab { display: none !important }');
  },
};
const PHONE = { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true };
let browser;
let page;
before(async () => {
  browser = await startBrowser();
});
afterEach(() => page?.close());
after(() => browser.close());

async function show(id, within = page) {
  const figure = within.locator(`figure#${id}`);
  await figure.evaluate((element) => element.scrollIntoView({ block: 'center', behavior: 'instant' }));
  await within.locator(`figure#${id}[data-state]`).waitFor();
  return figure;
}

async function lines(figure) {
  await nextFrames(figure);
  return (await figure.locator('.figure-readout').allTextContents()).join(' | ');
}

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

const pictureOf = (figure) => figure.evaluate((element) => element.querySelector('canvas').toDataURL());

/** Runs in the page. Takes each control to its ends, and gives the names of those that failed or changed nothing. */
async function tryControls(figure) {
  const look = async () => {
    for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
    const pictures = [...figure.querySelectorAll('canvas')].map((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return new Int32Array(data.buffer).reduce((hash, pixel) => (Math.imul(hash, 31) + pixel) | 0);
    });
    const text = figure.querySelector('.figure-panels').textContent;
    return figure.dataset.state === 'drawn' && !/NaN|undefined|∞/.test(text) ? pictures + text : 'failed';
  };
  const slide = (input, value) => () => Object.assign(input, { value }).dispatchEvent(new Event('input'));
  const push = (grip, keys) => () => {
    for (let i = 0; i < 200; i++) grip.dispatchEvent(new KeyboardEvent('keydown', { key: keys[i % 2] }));
  };
  const faults = [];
  for (const control of figure.querySelectorAll('input:not(:checked), button.figure-grip')) {
    const changes = {
      range: () => [control.min, control.max].map((end) => slide(control, end)),
      radio: () => [() => control.click()],
      submit: () => [push(control, ['ArrowLeft', 'ArrowUp']), push(control, ['ArrowRight', 'ArrowDown'])],
    }[control.type]();
    const seen = new Set([await look()]);
    for (const change of changes) {
      change();
      seen.add(await look());
    }
    if (seen.has('failed') || seen.size < 2) faults.push(control.dataset.control ?? control.ariaLabel);
  }
  return faults;
}

test('every article has four figures or more, with captions, text alternatives, numbers to drag and MathML', () => {
  for (const demo of DEMOS) {
    const html = readFileSync(new URL(`../../dist/site/${demo}/index.html`, import.meta.url), 'utf8');
    const figures = [...html.matchAll(/<figure class="figure" id="(\w+)".*?<\/figure>/gs)];
    assert.ok(figures.length >= 4, demo);
    assert.deepEqual(
      figures.map(([, id]) => id),
      Object.keys(CLAIMS[demo]),
      demo,
    );
    for (const [figure, id] of figures) {
      for (const part of [/role="img" aria-label="[^"]{60}/, /<figcaption><b>.{5,}<\/b> .{20}/])
        assert.match(figure, part, id);
    }
    for (const part of [/<math/, /role="slider"/, /<b class="\w+">/]) assert.match(html, part, demo);
    assert.doesNotMatch(html.replace(/<pre.*?<\/pre>/gs, ''), /\\[([]|\[\[/, demo);
  }
});

for (const [index, demo] of DEMOS.entries()) {
  test(`the figures of ${demo} show what the text claims, and answer every control, on a phone`, async () => {
    page = await browser.open(`${demo}/index.html`, {
      ...WITHOUT_SANDBOX,
      ...PHONE,
      colorScheme: index % 2 ? 'light' : 'dark',
    });
    for (const [id, claim] of Object.entries(CLAIMS[demo])) {
      const figure = await show(id);
      const text = await lines(figure);
      assert.ok(claim instanceof RegExp ? claim.test(text) : claim(text), `${id}: ${text}`);
      assert.deepEqual(await figure.evaluate(tryControls), [], id);
    }
    await assertFitsAPhone(page);
    assert.deepEqual(page.problems, []);
  });
}

test('figures are fetched when one is seen, shift nothing, and are accessible once live', async () => {
  page = await browser.open('repulsion/index.html', CALM);
  await widget(page);
  await page.waitForLoadState('networkidle');
  const fetched = () => page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  const height = () => page.locator('article').evaluate((article) => article.offsetHeight);
  const [first, before] = [await fetched(), await height()];
  for (const address of first.filter((name) => name.endsWith('.js'))) {
    assert.doesNotMatch(await (await fetch(address)).text(), /figure-grip|hilltop/, address);
  }
  const figure = await show('twist');
  const later = (await fetched()).slice(first.length);
  assert.ok(later.length > 0 && !later.some((name) => name.endsWith('.wasm')), String(later));
  assert.equal(await page.locator('#fives').getAttribute('data-state'), null);
  assert.equal(await height(), before);
  await figure.getByRole('button', { name: 'Embed' }).click();
  assert.deepEqual(await violations(page), []);
});

test('a figure moves only while it is seen and playing, and never by itself under reduced motion', async () => {
  page = await browser.open('figures/collisions-energy.html', { viewport: { width: 600, height: 400 } });
  const figure = await show('energy');
  const isMoving = async () => {
    await nextFrames(figure, 4);
    const before = await pictureOf(figure);
    await nextFrames(figure, 8);
    return before !== (await pictureOf(figure));
  };
  assert.ok(await isMoving());
  await page.evaluate(() => document.body.style.setProperty('padding-top', '3000px'));
  assert.ok(!(await isMoving()));
  await show('energy');
  assert.ok(await isMoving());
  await figure.getByRole('button', { name: 'Pause' }).click();
  assert.ok(!(await isMoving()));

  await page.emulateMedia(CALM);
  await page.reload();
  await show('energy');
  assert.ok(!(await isMoving()));
  await figure.getByRole('button', { name: 'Play' }).click();
  assert.ok(await isMoving());
});

test('a record plays from its start, until the reader takes hold of its slider', async () => {
  page = await browser.open('figures/flow-field-wave.html');
  const figure = await show('wave');
  const slider = figure.getByRole('slider');
  await figure.getByText('This cell costs').waitFor();
  assert.ok(Number(await slider.inputValue()) < 22);
  await slider.fill('7');
  await figure.getByRole('button', { name: 'Play' }).waitFor();
  assert.match(await lines(figure), /0 \+ √2 × 2 = 2\.83/);
  await figure.getByRole('button', { name: 'Play' }).click();
  await figure.getByText('= 3', { exact: false }).waitFor();
  assert.ok(Number(await slider.inputValue()) > 7);
});

test('a number in a sentence follows the mouse, the keys and its slider, and Reset puts it back', async () => {
  page = await browser.open('spacepath/index.html', WITHOUT_SANDBOX);
  const [figure, number] = [await show('stopping'), page.locator('span[data-control="stopping.burns"]')];
  await drag(page, await middleOf(number), { x: -48, y: 5 });
  assert.match(await lines(figure), /distance of 45, in the goal/);
  assert.equal(await figure.getByRole('slider').inputValue(), '5');
  await number.press('ArrowRight');
  assert.match(await lines(figure), /distance of 60/);
  await number.press('End');
  assert.match(await lines(figure), /hits the wall/);
  await figure.getByRole('slider').press('Home');
  assert.deepEqual([await number.textContent(), await number.getAttribute('aria-valuenow')], ['1', '1']);
  await figure.getByRole('button', { name: 'Reset' }).click();
  assert.equal(await number.textContent(), '7');
});

test('a finger moves a handle or a number, and anywhere else it scrolls the page', async () => {
  page = await browser.open('camera-rail/index.html', { ...WITHOUT_SANDBOX, ...PHONE });
  const scrolled = () => page.evaluate(() => scrollY);
  const swipeFrom = async (locator, x, y) => {
    const from = await middleOf(locator);
    await swipe(page, [from, { x: from.x + x, y: from.y + y }]);
  };
  const lens = await show('lens');
  const top = await scrolled();
  await swipeFrom(lens.getByRole('button', { name: /The camera/ }), -70, 40);
  assert.match(await lines(lens), /safe whichever way/);
  assert.equal(await scrolled(), top);

  const [hoop, number] = [await show('hoop'), page.locator('span[data-control="hoop.clearance"]')];
  await swipeFrom(number, 120, 0);
  assert.match(await lines(hoop), /round the hoop/);
  await swipeFrom(hoop.locator('canvas'), 80, 0);
  const turn = await hoop.getByRole('slider', { name: 'Turn' }).inputValue();
  assert.ok(Number(turn) > 0, turn);
  for (const target of [hoop.locator('canvas'), number]) {
    await show('hoop');
    const [before, text] = [await scrolled(), await number.textContent()];
    await swipeFrom(target, 12, -90);
    await page.waitForFunction((before) => scrollY > before + 30, before);
    assert.deepEqual(
      [await hoop.getByRole('slider', { name: 'Turn' }).inputValue(), await number.textContent()],
      [turn, text],
    );
  }
});

test('the snippet shows the figure as it was left, in a sandboxed frame of another site, without scrolling', async () => {
  page = await browser.open('shortest-path/index.html', {
    ...WITHOUT_SANDBOX,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const figure = await show('radius');
  await figure.getByRole('button', { name: 'Embed' }).click();
  await figure.getByRole('slider').fill('1.5');
  await figure.getByRole('button', { name: /The goal/ }).press('ArrowUp');
  const text = await lines(figure);
  await figure.getByRole('button', { name: 'Copy' }).click();
  await figure.getByRole('button', { name: 'Copied' }).waitFor();
  const snippet = await page.evaluate(() => navigator.clipboard.readText());
  await page.close();

  page = await browser.embed(snippet.replace('<iframe', '<iframe sandbox="allow-scripts"'), {
    script: false,
    ...PHONE,
  });
  const framed = await show('radius', page.frameLocator('iframe'));
  assert.equal(await lines(framed), text);
  assert.ok(await framed.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
  assert.deepEqual(page.problems, []);
});

test('on a phone, a frame stacks two pictures only where that makes them larger', async () => {
  page = await browser.open('figures/collisions-tunnel.html', PHONE);
  const figure = await show('tunnel');
  for (const [height, isStacked] of [
    [700, true],
    [480, false],
  ]) {
    await page.setViewportSize({ width: 360, height });
    const [first, second] = await Promise.all([0, 1].map((i) => figure.locator('canvas').nth(i).boundingBox()));
    assert.equal(second.y > first.y, isStacked);
    assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
  }
});

test("a frame's address cannot set what a reader could not", async () => {
  page = await browser.open(
    'figures/flow-field-arrows.html?mud=1e99&goal=NaN,<b>&walker=-5,1e9&wave=&__proto__=1',
    CALM,
  );
  const figure = await show('arrows');
  assert.match(await lines(figure), /^The walker's way costs \d/);
  assert.equal(await figure.getByRole('slider', { name: 'mud' }).inputValue(), '9');
  await page.goto(`${browser.site}figures/flow-field-bodies.html?kind=constructor`);
  await show('bodies');
  assert.ok(await page.getByRole('radio', { name: 'Ghosts' }).isChecked());
  assert.deepEqual(await violations(page), []);
  assert.deepEqual(page.problems, []);
});

test('without a connection a figure says so, and without JavaScript it is described', async () => {
  page = await browser.open('maze-bot/index.html', CALM);
  await widget(page);
  await page.context().setOffline(true);
  await page.locator('#sight').scrollIntoViewIfNeeded();
  await page.locator('#sight').getByText('could not be loaded').waitFor();
  await page.close();

  page = await browser.open('maze-bot/index.html', { javaScriptEnabled: false });
  assert.match(await page.locator('#sight').innerText(), /wedge of shadow behind each block/);
});
