// The cores' limits on sizes. They are checked here too, so that nothing huge is copied into the wasm first.
// A test compares each with the constant of the same name in its crate.

export const elastic = { MAX_OBSTACLES: 10_000, MAX_PARTICLES: 10_000, MAX_PIECES: 200_000, MAX_COORDINATE: 1e12 };
export const flow = { MAX_AGENTS: 2_000_000 };
export const grid = { MAX_CELLS: 16_777_216, MAX_SIDE: 16_384, MAX_TEXT_BYTES: 150_994_944 };
export const maze = { MAX_CONTEXT_CELLS: 4_194_304 };
export const spacepath = { MAX_OBSTACLES: 1000 };
export const spheres = { MAX_SPHERES: 200_000, MAX_KINDS: 64 };
export const thomson = { MAX_CHARGES: 2000 };
