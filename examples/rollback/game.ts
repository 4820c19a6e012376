// Air hockey with many pucks. The same inputs must give the same bits on every device, so the game's own sums use only
// + − × ÷ and Math.sqrt, which JavaScript rounds alike everywhere. Math.sin and Math.hypot are not safe.

import { type Point, SphereWorld } from 'motionlab';

export const HALF = { x: 8, y: 5 };
/** The mallets are the first two spheres. */
export const PLAYERS = [0, 1];
const [PUCKS, MALLET_SPEED] = [24, 12];

/** All that decides what happens next: the engine's state, and the game's own. */
export interface Saved {
  world: Uint8Array;
  score: number;
}

export class Game {
  readonly world = new SphereWorld({
    container: { box: { ...HALF, z: 2 } },
    positions: [-6, 0, 0, 6, 0, 0],
    radii: [0.8, 0.8],
    masses: [20, 20],
    drag: 0.4,
  });
  /** It rises while more pucks are in the right half, and falls while more are in the left. */
  score = 0;

  constructor() {
    for (let i = 0; i < PUCKS; i++) {
      const position = { x: (i % 4) - 1.5, y: Math.floor(i / 4) - 2.5, z: 0 };
      this.world.add({ position, radius: 0.35, mass: 1 });
    }
  }

  /** Each player's input is where they want their mallet. */
  step(inputs: Point[]): void {
    const positions = this.world.positions();
    for (const player of PLAYERS) {
      const [dx, dy] = [inputs[player].x - positions[3 * player], inputs[player].y - positions[3 * player + 1]];
      const rate = MALLET_SPEED / Math.max(1, Math.sqrt(dx * dx + dy * dy));
      this.world.change(player, { velocity: { x: rate * dx, y: rate * dy, z: 0 } });
    }
    for (let i = PLAYERS.length; i < this.world.count; i++) this.score += Math.sign(positions[3 * i]);
    this.world.step(1 / 60);
  }

  save(): Saved {
    return { world: this.world.snapshot(), score: this.score };
  }

  load({ world, score }: Saved): void {
    this.world.restore(world);
    this.score = score;
  }
}
