import { type Controls, draw } from './draw.js';
import { Game, HEIGHT, WIDTH } from './game.js';

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** A finger that moves less than this has tapped, and has not drawn a box. */
const TAP_PIXELS = 12;
const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const output = document.querySelector('output') as HTMLOutputElement;
const status = document.querySelector('[role="status"]') as HTMLElement;
const pen = canvas.getContext('2d') as CanvasRenderingContext2D;

let game = new Game();
const controls: Controls = { selected: [], cursor: { x: 12.5, y: 10.5 }, tool: 'm' };

function moveCursor(x: number, y: number): void {
  controls.cursor = { x: Math.max(0.1, Math.min(WIDTH - 0.1, x)), y: Math.max(0.1, Math.min(HEIGHT - 0.1, y)) };
}

function point({ offsetX, offsetY }: MouseEvent): void {
  moveCursor((offsetX / canvas.clientWidth) * WIDTH, (offsetY / canvas.clientHeight) * HEIGHT);
}

/** Gives the selected units an order, or says that there are none. */
function command(order: (ids: number[]) => void): void {
  if (game.lives <= 0) return;
  status.textContent = controls.selected.length > 0 ? '' : 'Select some units first.';
  if (controls.selected.length > 0) order(controls.selected);
}

/** A click, a tap or Enter. On a unit that is not selected, it selects that one. */
function act(): void {
  const { cursor, selected, tool } = controls;
  if (game.lives <= 0) return;
  const [unit] = game.select(cursor, cursor).filter((id) => !selected.includes(id));
  if (tool === 'b') status.textContent = game.build(cursor) ?? '';
  else if (unit !== undefined) controls.selected = [unit];
  else command((ids) => (tool === 'f' ? game.formUp(ids, cursor) : game.move(ids, cursor)));
}

/** Does what a key or its button stands for. Returns false for any other key. */
function press(key: string): boolean {
  if (key === 'enter' || key === ' ') act();
  else if (key === 'escape') controls.selected = [];
  else if (key === 'a') controls.selected = [...game.army];
  else if (key === 'h') command((ids) => game.hold(ids));
  else if (key === 'r') {
    game.free();
    [game, controls.selected, status.textContent] = [new Game(), [], ''];
  } else if (['m', 'f', 'b'].includes(key)) {
    controls.tool = key;
    for (const button of document.querySelectorAll<HTMLButtonElement>('[aria-pressed]')) {
      button.setAttribute('aria-pressed', String(button.value === key));
    }
  } else return false;
  return true;
}

canvas.addEventListener('pointerdown', (event) => {
  if (!event.isPrimary || event.button !== 0) return;
  point(event);
  controls.anchor = controls.cursor;
  canvas.setPointerCapture(event.pointerId);
});
canvas.addEventListener('pointermove', (event) => event.isPrimary && point(event));
canvas.addEventListener('pointerup', (event) => {
  const { anchor, cursor } = controls;
  if (!event.isPrimary || !anchor) return;
  controls.anchor = undefined;
  const pixels = (Math.hypot(cursor.x - anchor.x, cursor.y - anchor.y) * canvas.clientWidth) / WIDTH;
  if (pixels < TAP_PIXELS) act();
  else controls.selected = game.select(anchor, cursor);
});
canvas.addEventListener('pointercancel', () => {
  controls.anchor = undefined;
});
// Keys also work while a button has the focus, except those that press it.
(document.querySelector('main') as HTMLElement).addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target !== canvas && (event.key === 'Enter' || event.key === ' ')) return;
  const arrow = ARROWS[event.key];
  if (arrow) canvas.focus();
  if (arrow) {
    controls.anchor = event.shiftKey ? (controls.anchor ?? controls.cursor) : undefined;
    moveCursor(controls.cursor.x + arrow[0], controls.cursor.y + arrow[1]);
    if (controls.anchor) controls.selected = game.select(controls.anchor, controls.cursor);
  }
  if (arrow || press(event.key.toLowerCase())) event.preventDefault();
});
canvas.addEventListener('keyup', (event) => {
  if (event.key === 'Shift') controls.anchor = undefined;
});
for (const button of document.querySelectorAll('button')) button.addEventListener('click', () => press(button.value));

let last = performance.now();
requestAnimationFrame(function frame(now) {
  // The game takes fixed steps whatever the display's rate. After a pause it does not catch up.
  for (last = Math.max(last, now - 100); last < now && game.lives > 0; last += 1000 / 60) {
    game.step();
    if (game.lives <= 0) status.textContent = `The camp has fallen, with a score of ${game.score}.`;
  }
  draw(pen, game, controls);
  const walls = game.grid.costs().filter((cost) => cost > 1).length;
  output.value = `Score ${game.score}, lives ${game.lives}, selected ${controls.selected.length}, holding ${game.held.size}, walls ${walls}`;
  requestAnimationFrame(frame);
});
