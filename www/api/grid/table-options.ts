import * as check from '../arguments.js';

/** What the numbers of a table mean. Give at most one. Other formats say for themselves what is a wall. */
export interface TableOptions {
  /** The numbers that are walls. All other cells cost 1. */
  walls?: number[];
  /** The numbers that cost 1. All other cells are walls. */
  open?: number[];
  /** The numbers are costs, whatever they look like. */
  costs?: true;
}

const MOST_NUMBERS = 100_000;

function numberList(name: string, value: unknown): number[] {
  return [...check.numbers(name, value, MOST_NUMBERS)];
}

/** @internal */
export const TABLE_CHECKS = { walls: numberList, open: numberList, costs: check.boolean };

/** @internal In `texts.map(Grid.parse)` the second argument is an index, and means nothing. */
export function tableOptions(options: unknown): object {
  return options === undefined || typeof options === 'number' ? {} : check.options('options', options, TABLE_CHECKS);
}
