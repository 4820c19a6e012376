// Motion that is the same on every device. Browsers do not agree on the last bits of Math.sin.

/** The sine of a number of whole turns. */
export function sine(turns: number): number {
  const near = turns - Math.round(turns);
  const angle = 2 * Math.PI * (Math.abs(near) > 0.25 ? Math.sign(near) / 2 - near : near);
  let sum = 1;
  for (let power = 21; power > 1; power -= 2) sum = 1 - (sum * angle * angle) / (power * (power - 1));
  return angle * sum;
}

export function cosine(turns: number): number {
  return sine(turns + 0.25);
}

export interface Scatterer {
  (): number;
  state: number;
}

/** Numbers from 0 to 1 that look random, for laying out a fixed scene. */
export function scatterer(seed: number): Scatterer {
  const next = (): number => {
    next.state = (next.state * 48_271) % 2_147_483_647;
    return next.state / 2_147_483_647;
  };
  next.state = seed;
  return next;
}
