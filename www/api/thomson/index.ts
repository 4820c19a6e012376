export {
  hullEdges,
  solveThomson,
  type ThomsonLayout,
  type ThomsonOptions,
  type ThomsonProgress,
  ThomsonSearch,
} from './search.js';
