// Checks that run in any browser. They are sent to it as text, so each uses nothing from outside itself.

/** Steps the page's first widget. */
export async function drawsAndMoves() {
  await customElements.whenDefined('motion-lab');
  const lab = document.querySelector('motion-lab');
  await lab.ready;
  lab.step(0);
  const canvas = lab.shadowRoot.querySelector('canvas');
  const first = canvas.toDataURL();
  lab.step(20);
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  let colourful = 0;
  for (let i = 0; i < data.length; i += 4) colourful += Math.abs(data[i] - data[i + 2]) > 60;
  const message = lab.shadowRoot.querySelector('[role=alert]').textContent;
  return { steps: lab.stats.steps, moved: first !== canvas.toDataURL(), drawn: colourful > 100, message };
}

/** What in a widget covers something else, or sticks out of the frame. What the folded panel hides does not count. */
export function overlaps(lab) {
  const root = lab.shadowRoot;
  const [frame, panel] = ['.frame', '.panel'].map((selector) => root.querySelector(selector));
  const things = 'canvas, button, input, select, .legend li, .status, .hint, .timeline span, dt, dd, figcaption';
  const boxes = [...frame.querySelectorAll(things)].flatMap((element) => {
    let { left, right, top, bottom } = element.getBoundingClientRect();
    const cut = panel.getBoundingClientRect();
    if (panel.contains(element) && cut.width > 0)
      [top, bottom] = [Math.max(top, cut.top), Math.min(bottom, cut.bottom)];
    const name = element.ariaLabel || element.textContent.trim() || element.id || element.tagName;
    return right > left && bottom > top ? [{ name: name.slice(0, 30), left, right, top, bottom }] : [];
  });
  const outer = frame.getBoundingClientRect();
  const scrolls = getComputedStyle(frame).overflowY === 'auto';
  return boxes.flatMap((a, i) => {
    const isOut = a.left < outer.left || a.right > outer.right || (!scrolls && a.bottom > outer.bottom + 1);
    const covers = (b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const covered = boxes.slice(0, i).filter(covers);
    return [...(isOut ? [`${a.name} sticks out`] : []), ...covered.map((b) => `${a.name} covers ${b.name}`)];
  });
}

/** Runs the page's program in its editor, and waits until it has drawn or has failed. */
export async function runsItsProgram() {
  await customElements.whenDefined('motion-lab');
  const root = document.querySelector('.playground');
  const isDrawn = () => root.querySelector('canvas').getContext('2d').getImageData(0, 0, 800, 500).data.some(Boolean);
  root.scrollIntoView({ behavior: 'instant' });
  root.querySelector('[value=run]').click();
  while (root.dataset.state !== 'failed' && !isDrawn()) await new Promise((resolve) => setTimeout(resolve, 50));
  const [status, log] = ['status', 'log'].map((role) => root.querySelector(`[role=${role}]`).textContent);
  return { status, firstWord: log.split(' ')[0] };
}
