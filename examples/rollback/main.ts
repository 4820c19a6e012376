// Two machines in one page, joined by a pretend network that delivers each message late.

import type { Point } from 'motionlab';
import { draw } from './draw.js';
import { HALF, PLAYERS } from './game.js';
import { type Message, Peer } from './peer.js';

/** The ticks after a player's last move before the computer plays for them, and between the computer's moves. */
const [PATIENCE, REACTION] = [300, 10];
const canvases = [...document.querySelectorAll('canvas')];
const captions = [...document.querySelectorAll('figcaption output')];
const verdict = document.querySelector('#verdict') as HTMLElement;
const delay = document.querySelector('#delay') as HTMLInputElement;
const rollback = document.querySelector('#rollback') as HTMLInputElement;

let peers: Peer[] = [];
let network: { to: number; due: number; message: Message }[] = [];
let [compared, firstDifference] = [0, -1];
const hands = PLAYERS.map(() => ({ input: { x: 0, y: 0 }, idle: PATIENCE }));

function restart(): void {
  for (const peer of peers) peer.game.world.free();
  peers = PLAYERS.map((player) => new Peer(player, rollback.checked));
  [network, compared, firstDifference] = [[], 0, -1];
}

/** The computer goes for the puck that is deepest in its own half, as its own machine shows them. */
function autopilot(player: number): Point {
  const [positions, side] = [peers[player].game.world.positions(), 2 * player - 1];
  let deepest = 3 * PLAYERS.length;
  for (let at = deepest; at < positions.length; at += 3)
    if (side * (positions[at] - positions[deepest]) > 0) deepest = at;
  const isStriking = Math.floor(peers[player].tick / 60 + player / 2) % 3 === 0;
  return { x: isStriking ? -2 * side : positions[deepest] + side, y: positions[deepest + 1] };
}

function tick(): void {
  const now = peers[0].tick;
  while (network.length > 0 && network[0].due <= now) {
    const [{ to, message }] = network.splice(0, 1);
    peers[to].receive(message);
  }
  for (const [player, hand] of hands.entries()) {
    if (hand.idle++ >= PATIENCE && now % REACTION === 0) hand.input = autopilot(player);
    const due = now + Math.round((delay.valueAsNumber * 60) / 1000);
    network.push({ to: 1 - player, due, message: peers[player].advance(hand.input) });
  }
  while (peers.every(({ checksums }) => checksums.length > 0)) {
    const sums = peers.map(({ checksums }) => checksums.shift());
    if (sums[0] !== sums[1] && firstDifference < 0) firstDifference = compared;
    if (compared++ % 20 > 0) continue;
    for (const player of PLAYERS)
      captions[player].textContent = `${sums[player]}, ${peers[player].replayedTicks} ticks replayed`;
  }
}

function show(): void {
  for (const player of PLAYERS) draw(canvases[player], peers[player].game, player);
  (delay.nextElementSibling as HTMLElement).textContent = `${delay.value} ms`;
  verdict.className = firstDifference < 0 ? 'same' : 'different';
  verdict.textContent =
    firstDifference < 0
      ? `Identical in all ${compared} confirmed ticks.`
      : `The games parted at tick ${firstDifference}.`;
}

canvases.forEach((canvas, player) => {
  const steer = (x: number, y: number): void => {
    const within = (value: number, limit: number): number => Math.max(-limit, Math.min(limit, value));
    hands[player] = { input: { x: within(x, HALF.x), y: within(y, HALF.y) }, idle: 0 };
  };
  const point = ({ offsetX, offsetY }: PointerEvent): void =>
    steer(((2 * offsetX) / canvas.clientWidth - 1) * HALF.x, ((2 * offsetY) / canvas.clientHeight - 1) * HALF.y);
  canvas.addEventListener('pointerdown', point);
  canvas.addEventListener('pointermove', point);
  canvas.addEventListener('keydown', (event) => {
    if (!event.key.startsWith('Arrow')) return;
    const along = (less: string, more: string): number => Number(event.key === more) - Number(event.key === less);
    const { x, y } = hands[player].input;
    steer(x + along('ArrowLeft', 'ArrowRight'), y + along('ArrowUp', 'ArrowDown'));
    event.preventDefault();
  });
});
rollback.addEventListener('change', restart);
document.querySelector('button')?.addEventListener('click', restart);

restart();
setInterval(() => {
  tick();
  show();
}, 1000 / 60);
