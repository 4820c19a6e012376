import './load-inlined.js';

export * from './element-slim.js';
