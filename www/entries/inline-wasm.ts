// Importing this lets the whole API start by itself, from core.wasm.

import core from '#wasm/core';
import { withWasm } from '../api/runtime/index.js';
import { withOwnWasm } from '../api/runtime/loading.js';

withOwnWasm(withWasm(null, core));
