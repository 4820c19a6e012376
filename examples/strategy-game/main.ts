import { type Controls, draw } from './draw.js';
import { Game, HEIGHT, WIDTH } from './game.js';

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const output = document.querySelector('output') as HTMLOutputElement;
const status = document.querySelector('[role="status"]') as HTMLElement;
const pen = canvas.getContext('2d') as CanvasRenderingContext2D;

let game = new Game();
/** What a click does: move, form up or build. */
let tool = 'm';
const controls: Controls = { selected: [], cursor: { x: 12.5, y: 10.5 } };

function moveCursor(x: number, y: number): void {
  controls.cursor = { x: Math.max(0.1, Math.min(WIDTH - 0.1, x)), y: Math.max(0.1, Math.min(HEIGHT - 0.1, y)) };
}

function point({ offsetX, offsetY }: MouseEvent): void {
  moveCursor((offsetX / canvas.clientWidth) * WIDTH, (offsetY / canvas.clientHeight) * HEIGHT);
}

/** Gives the selected units an order, or says that there are none. */
function command(order: (ids: number[]) => void): void {
  status.textContent = controls.selected.length > 0 ? '' : 'Select some units first.';
  if (controls.selected.length > 0) order(controls.selected);
}

/** A click, a tap or Enter. On a unit that is not selected, it selects that one. */
function act(): void {
  const { cursor, selected } = controls;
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
    tool = key;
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
  if (Math.hypot(cursor.x - anchor.x, cursor.y - anchor.y) < 0.8) act();
  else controls.selected = game.select(anchor, cursor);
});
canvas.addEventListener('pointercancel', () => {
  controls.anchor = undefined;
});
canvas.addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const arrow = ARROWS[event.key];
  if (arrow) {
    controls.anchor = event.shiftKey ? (controls.anchor ?? controls.cursor) : undefined;
    moveCursor(controls.cursor.x + arrow[0], controls.cursor.y + arrow[1]);
    if (controls.anchor) controls.selected = game.select(controls.anchor, controls.cursor);
  }
  if (arrow || press(event.key.toLowerCase())) event.preventDefault();
});
for (const button of document.querySelectorAll('button')) button.addEventListener('click', () => press(button.value));

setInterval(() => {
  if (game.lives > 0) {
    game.step();
    if (game.lives <= 0) status.textContent = `The camp has fallen, with a score of ${game.score}.`;
  }
  draw(pen, game, controls);
  const walls = game.grid.costs().filter((cost) => cost > 1).length;
  output.value = `Score ${game.score}, lives ${game.lives}, selected ${controls.selected.length}, holding ${game.held.size}, walls ${walls}`;
}, 1000 / 60);
