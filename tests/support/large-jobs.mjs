/**
 * Runs each kind of job that is large enough to be shared among threads, and returns a hash of each result.
 * `after` is called with each job's name. It is sent to browsers as text, so it uses nothing from outside itself.
 */
export function runLargeJobs(api, after = () => {}) {
  const fold = (array) => new Uint32Array(array.buffer).reduce((hash, word) => (Math.imul(hash, 31) + word) >>> 0, 0);
  const forces = (count, forces) => () => {
    const world = api.SphereWorld.attraction({ count });
    world.configure({ forces });
    for (let i = 0; i < 2; i++) world.step(1 / 60);
    return world.velocities();
  };
  const jobs = {
    crowd() {
      const grid = api.Grid.generate(400, 400, { kind: 'scatter', density: 0.1 });
      grid.set(200, 200, 1);
      const crowd = new api.Crowd(grid, { onArrive: 'respawn' });
      const field = new api.FlowField(grid, { goals: [{ x: 200, y: 200 }] });
      // The memory grows between the steps.
      for (let i = 0; i < 3; i++) {
        crowd.spawn(field, 30_000);
        crowd.step(2 / 60);
      }
      return crowd.positions();
    },
    solid() {
      const grid = new api.Grid(80, 80);
      const crowd = new api.Crowd(grid, { solid: true });
      for (const x of [0, 79]) crowd.spawn(new api.FlowField(grid, { goals: [{ x, y: 40 }] }), 1000);
      crowd.step(5 / 60);
      return crowd.positions();
    },
    exact: forces(1500, 'exact'),
    fast: forces(2000, 'fast'),
    tree: forces(4000, 'tree'),
    thomson: () => api.solveThomson(150, { starts: 8 }).positions,
  };
  return Object.entries(jobs).map(([name, job]) => {
    const hash = fold(job());
    after(name);
    return hash;
  });
}
