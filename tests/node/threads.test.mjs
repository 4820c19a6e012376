// `motionlab/threads` in Node. A pool lasts as long as its process, so each test has a process of its own, which must
// end by itself.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { test } from 'node:test';
import * as plain from '../../dist/package/esm/index.js';
import * as threaded from '../../dist/package/esm/threads/index.js';
import { runLargeJobs } from '../support/large-jobs.mjs';
import { PINNED, runPinned } from '../support/pinned.mjs';

const ROOT = new URL('../..', import.meta.url);
const EXPECTED = runLargeJobs(plain);
/** These let Node read files, and forbid it workers. */
const NO_WORKERS = [
  process.allowedNodeEnvironmentFlags.has('--permission') ? '--permission' : '--experimental-permission',
  '--allow-fs-read=*',
];

function node(...words) {
  const { status, stdout, stderr } = spawnSync(process.execPath, words, {
    cwd: ROOT,
    encoding: 'utf8',
    timeout: 120_000,
  });
  assert.equal(status, 0, stderr);
  return { seen: JSON.parse(stdout), stderr };
}

/**
 * Lets a test stand in the way of the parts of jobs. `onPart(run, isWorker, cells)` is called for each part, on its
 * thread, and `inWorker(number)` before each worker's own code. Both are sent as text. `cells` are shared counters.
 */
async function intercept({ onPart = (run) => run(), inWorker = () => {} }) {
  const cells = new Int32Array(new SharedArrayBuffer(16));
  function patch(onPart, isWorker, cells) {
    const wrap = ({ exports }) => ({
      exports: { ...exports, run_part: (part) => onPart((at = part) => exports.run_part(at), isWorker, cells) },
    });
    const { Instance, instantiate } = WebAssembly;
    WebAssembly.Instance = new Proxy(Instance, { construct: (_, given) => wrap(new Instance(...given)) });
    WebAssembly.instantiate = async (...given) => wrap(await instantiate(...given));
  }
  patch(onPart, false, cells);
  const { default: workers } = await import('node:worker_threads');
  let number = 0;
  workers.Worker = class extends workers.Worker {
    constructor(source, options) {
      const before = `(${patch})(${onPart}, true, require('node:worker_threads').workerData); (${inWorker})(${number++});`;
      super(before + source, { ...options, workerData: cells });
    }
  };
  (await import('node:module')).syncBuiltinESMExports();
  return cells;
}

/** Runs `work(api, input)`, as text. It may use the functions that are named here. */
function withThreads(work, input, flags = []) {
  const script = `import * as api from 'motionlab/threads';
    ${runLargeJobs} ${runPinned} ${intercept} ${crowdOf}
    console.log(JSON.stringify(await (${work})(api, ${JSON.stringify(input)})));`;
  return node(...flags, '--input-type=module', '-e', script);
}

function crowdOf({ Crowd, FlowField, Grid }, count) {
  const grid = new Grid(400, 400);
  const crowd = new Crowd(grid);
  crowd.spawn(new FlowField(grid, { goals: [{ x: 0, y: 0 }] }), count);
  return crowd;
}

test('the package has the threaded modules', () => {
  for (const name of ['flow-threads', 'spheres-threads']) {
    assert.ok(
      existsSync(new URL(`dist/package/esm/threads/wasm/${name}.js`, ROOT)),
      `${name} was not built. It needs rust-src, and MOTIONLAB_OPTIMIZE unset or with the word "threads"`,
    );
  }
});

test('it has every export of the plain entry, and the same MotionlabError', () => {
  assert.deepEqual(Object.keys(threaded), [...Object.keys(plain), 'startThreads'].sort());
  assert.equal(threaded.MotionlabError, plain.MotionlabError);
  assert.throws(() => new threaded.Crowd(new plain.Grid(2, 2)), {
    code: 'invalid-argument',
    message: /^grid comes from another copy/,
  });
});

test('a bad count is refused', async () => {
  for (const count of [0, -1, 1.5, Number.NaN, Number.POSITIVE_INFINITY, '2', null, {}]) {
    await assert.rejects(threaded.startThreads(count), { code: 'invalid-argument', message: /^count must be/ });
  }
});

test('with 1, 2 and 3 threads the bits are those of the plain entry, and every kind of large job is shared', () => {
  for (const count of [1, 2, 3]) {
    const { seen, stderr } = withThreads(async (api, count) => {
      const cells = await intercept({
        // The caller waits for a worker to take a part, which a busy machine might otherwise never let it do.
        onPart: (run, isWorker, cells) => {
          if (isWorker) Atomics.store(cells, 0, 1);
          if (isWorker) Atomics.notify(cells, 0);
          else Atomics.wait(cells, 0, 0, 1000);
          run();
        },
      });
      const [inUse, shared] = [await api.startThreads(count), []];
      const hashes = runLargeJobs(api, (name) => Atomics.exchange(cells, 0, 0) > 0 && shared.push(name));
      return { inUse, hashes, shared, pinned: count === 2 ? runPinned(api) : undefined };
    }, count);
    assert.deepEqual([seen.inUse, seen.hashes, stderr], [count, EXPECTED, '']);
    assert.deepEqual(seen.shared, count > 1 ? ['crowd', 'solid', 'exact', 'fast', 'tree', 'thomson'] : []);
    if (count === 2) assert.deepEqual(seen.pinned, PINNED);
  }
});

test('it can be used before startThreads and beside the plain entry, and calls of startThreads share one answer', () => {
  const { seen } = withThreads(async (api) => {
    const crowds = [crowdOf(await import('motionlab'), 60_000), crowdOf(api, 60_000)];
    for (const crowd of crowds) crowd.step(1 / 60);
    await api.startThreads(0).catch(() => {});
    const answers = [...(await Promise.all([api.startThreads(), api.startThreads(7)])), await api.startThreads(1)];
    for (const crowd of crowds) crowd.step(1 / 60);
    const [a, b] = crowds.map((crowd) => crowd.positions());
    return { answers, isSame: a.every((x, i) => x === b[i]) };
  });
  assert.deepEqual(seen, { answers: Array(3).fill(Math.min(availableParallelism(), 64)), isSame: true });
});

test('on core.wasm it runs on one thread, and says so', () => {
  const { seen, stderr } = withThreads(async (api) => {
    await api.init((await import('node:fs')).readFileSync('dist/package/core.wasm'));
    return [await api.startThreads(2), crowdOf(api, 5).count];
  });
  assert.deepEqual(
    [seen, stderr],
    [[1, 5], 'motionlab runs on one thread: init was given a wasm that has no threads\n'],
  );
});

test('it works by require, in a Worker, and in a Node that has no getBuiltinModule', () => {
  const work = `process.getBuiltinModule = undefined;
    const api = require('motionlab/threads');
    api.startThreads(2).then((count) => console.log(JSON.stringify([count, (${runLargeJobs})(api)])));`;
  const { seen } = node('-e', `new worker_threads.Worker(${JSON.stringify(work)}, { eval: true })`);
  assert.deepEqual(seen, [2, EXPECTED]);
});

test('no array that it returns is a view of the shared memory', () => {
  const grid = threaded.Grid.parse('..\n.#');
  const world = threaded.SphereWorld.collisions({ count: 3 });
  const crowd = crowdOf(threaded, 5);
  const { positions } = threaded.solveThomson(4);
  const arrays = [
    grid.costs(),
    crowd.positions(),
    crowd.ids(),
    world.radii(),
    positions,
    threaded.hullEdges(positions),
  ];
  for (const array of arrays) assert.ok(array.buffer instanceof ArrayBuffer);
});

test('idle workers sleep', () => {
  const { seen } = withThreads(async (api) => {
    await api.startThreads(3);
    crowdOf(api, 60_000).step(1 / 60);
    // The compiler's threads may still be at work at first. A worker that spun would never let a pause be quiet.
    for (let pauses = 0; pauses < 50; pauses++) {
      const before = process.cpuUsage();
      await new Promise((resolve) => setTimeout(resolve, 200));
      const { user, system } = process.cpuUsage(before);
      if (user + system < 5000) return 'quiet';
    }
    return 'busy';
  });
  assert.equal(seen, 'quiet');
});

test('workers that throw, exit, cannot instantiate or never answer are left out, with a warning', () => {
  const { seen, stderr } = withThreads(async (api) => {
    await intercept({
      inWorker: (number) => {
        const faults = [
          () => JSON.parse('{'),
          () => process.exit(3),
          () => Object.assign(WebAssembly, { Instance: null }),
          () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0),
        ];
        // Each pool starts five.
        faults[number % 5]?.();
      },
    });
    const { setInterval } = globalThis;
    // Time runs fast for the worker that never answers.
    let timers = 0;
    globalThis.setInterval = (tick, milliseconds) => setInterval(tick, timers++ % 5 === 3 ? 1 : milliseconds);
    return [await api.startThreads(6), runLargeJobs(api)];
  });
  assert.deepEqual(seen, [2, EXPECTED]);
  assert.match(stderr, /^motionlab runs on 2 threads: a worker could not start \(SyntaxError: .*JSON.*\)\n$/);
});

test('where workers are forbidden, it runs on one thread and says so', () => {
  const work = async (api) => [await api.startThreads(2), runLargeJobs(api)];
  const { seen, stderr } = withThreads(work, undefined, NO_WORKERS);
  assert.deepEqual(seen, [1, EXPECTED]);
  assert.match(stderr, /motionlab runs on one thread: a worker could not start/);
});

test('engines that are loaded after startThreads, and get no workers, say so once', () => {
  const script = `const { startThreads } = await import('./dist/package/esm/threads/api/threads/index.js');
    await startThreads(2);
    const api = await import('motionlab/threads');
    console.log((${crowdOf})(api, 5).count);`;
  const { seen, stderr } = node(...NO_WORKERS, '--input-type=module', '-e', script);
  assert.deepEqual([seen, stderr.match(/motionlab runs on one thread: a worker could not start/g)?.length], [5, 1]);
});

test('a program that overflows its stack in the middle of a call does not leave the allocator locked', () => {
  const { seen } = withThreads(
    async (api) => {
      await api.startThreads(2);
      const recurse = () => {
        new api.Grid(8, 8).free();
        recurse();
      };
      // Each word of padding moves the place where the stack runs out.
      for (let padding = 0; padding < 40; padding++) {
        try {
          recurse(...Array(padding).fill(0));
        } catch {}
      }
      return runLargeJobs(api);
    },
    undefined,
    ['--stack-size=150'],
  );
  assert.deepEqual(seen, EXPECTED);
});

test('a trap in a worker, or on the caller, ends in a MotionlabError, loses one object, and leaves the pool whole', () => {
  const { seen } = withThreads(async (api) => {
    const cells = await intercept({
      // cells[0] is 1 to trap on the caller and 2 in a worker, cells[1] is the kind, and cells[2] is set by a worker.
      onPart: (run, isWorker, cells) => {
        if (isWorker) Atomics.store(cells, 2, 1);
        if (isWorker) Atomics.notify(cells, 2);
        if (cells[0] === 0) return run();
        // Both kinds of thread are inside the job when it traps.
        if (!isWorker) Atomics.wait(cells, 2, 0, 1000);
        if (isWorker !== (cells[0] === 2)) return run();
        if (cells[1] === 0) throw new WebAssembly.RuntimeError('unreachable');
        run(-8);
      },
    });
    await api.startThreads(2);
    const codeOf = (call) => {
      try {
        call();
      } catch (error) {
        return error instanceof api.MotionlabError ? error.code : String(error);
      }
    };
    const [bystander, codes] = [crowdOf(api, 9), []];
    for (const where of [1, 2]) {
      for (const kind of [0, 1]) {
        const crowd = crowdOf(api, 60_000);
        cells.set([where, kind, 0]);
        codes.push([codeOf(() => crowd.step(1 / 60)), codeOf(() => crowd.count)].join());
        cells.fill(0);
        crowd.free();
      }
    }
    return { codes, count: bystander.count, hashes: runLargeJobs(api) };
  });
  const codes = ['limit,lost', 'internal,lost', 'limit,lost', 'internal,lost'];
  assert.deepEqual(seen, { codes, count: 9, hashes: EXPECTED });
});

test('in a memory that fills while threads run, calls are refused, and work again once there is room', () => {
  const { seen } = withThreads(
    async (api) => {
      await api.startThreads(3);
      const makers = [() => crowdOf(api, 60_000), () => api.SphereWorld.attraction({ count: 4000 })];
      const codes = makers.map((make) => {
        const [held, codes] = [[], []];
        while (codes.length < 4) {
          try {
            held.push(make());
            held.at(-1).step(1 / 60);
          } catch (error) {
            codes.push(error.code);
          }
        }
        for (const object of held) object.free();
        make().step(1 / 60);
        return codes;
      });
      return codes.flat();
    },
    undefined,
    ['--wasm-max-mem-pages=400'],
  );
  assert.deepEqual(seen, Array(8).fill('limit'));
});
