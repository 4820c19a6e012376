// One player's machine. It never waits for the other: it guesses that their input has stayed the same, and when the
// real one proves different, it goes back to that tick and plays forward again.

import type { Point } from 'motionlab';
import { Game, type Saved } from './game.js';

/** Messages must arrive in order, as they do over a WebSocket or an ordered data channel. */
export interface Message {
  tick: number;
  input: Point;
}

/** A tick that was played on a guess, and may have to be played again. */
interface Guessed {
  before: Saved;
  own: Point;
}

export class Peer {
  readonly game = new Game();
  tick = 0;
  replayedTicks = 0;
  /** The checksum of the state before each tick, once no guess has gone into it. The caller takes them out. */
  readonly checksums: string[] = [];
  private readonly player: number;
  private readonly rollsBack: boolean;
  /** The latest ticks, oldest first. */
  private readonly guessed: Guessed[] = [];
  /** Inputs for ticks that this machine has not confirmed yet. */
  private readonly inbox: Message[] = [];
  private other: Point = { x: 0, y: 0 };

  constructor(player: number, rollsBack: boolean) {
    this.player = player;
    this.rollsBack = rollsBack;
  }

  receive(message: Message): void {
    this.inbox.push(message);
  }

  /** Plays one tick, and returns what to send to the other player. */
  advance(own: Point): Message {
    this.guessed.push({ before: this.game.save(), own });
    this.play(own);
    const message = { tick: this.tick++, input: own };
    this.confirm();
    return message;
  }

  private play(own: Point): void {
    this.game.step(this.player === 0 ? [own, this.other] : [this.other, own]);
  }

  private confirm(): void {
    const { inbox, guessed, game } = this;
    while (inbox.length > 0 && inbox[0].tick < this.tick) {
      const [{ input }] = inbox.splice(0, 1);
      const wasWrong = input.x !== this.other.x || input.y !== this.other.y;
      this.other = input;
      if (wasWrong && this.rollsBack) {
        game.load(guessed[0].before);
        for (const tick of guessed) {
          tick.before = game.save();
          this.play(tick.own);
        }
        this.replayedTicks += guessed.length;
      }
      const [{ before }] = guessed.splice(0, 1);
      this.checksums.push(checksum(before));
    }
  }
}

/** Bytes 8 to 15 of a snapshot are a hash of the rest. */
function checksum({ world, score }: Saved): string {
  const hash = new DataView(world.buffer, world.byteOffset).getBigUint64(8, true);
  return BigInt.asUintN(32, hash + BigInt(score))
    .toString(16)
    .padStart(8, '0');
}
