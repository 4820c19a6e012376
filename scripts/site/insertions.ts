// What any page may ask for with an empty element, such as `<div data-program="maze-bot"></div>`.

import { readFileSync } from 'node:fs';
import { CANVAS } from '../../www/site/playground/messages.js';
import { headlineChart } from './chart.js';
import { exampleList } from './examples.js';
import { template } from './template.js';

const INSERTIONS: Record<string, (value: string) => string> = {
  /** A program of www/site/programs, with its buttons and its picture. */
  program(name) {
    const program = readFileSync(`www/site/programs/${name}.js`, 'utf8').trimEnd();
    const size = { width: String(CANVAS.width), height: String(CANVAS.height) };
    return template('www/site/playground/playground.html', { program, ...size }).html;
  },
  headlines: () => headlineChart(readFileSync('docs/benchmarks.md', 'utf8')),
  examples: exampleList,
};

export function insertAll(html: string): string {
  return html.replace(
    /<div data-(\w+)(?:="([\w-]+)")?><\/div>/g,
    (whole, kind: string, value = '') => INSERTIONS[kind]?.(value) ?? whole,
  );
}
