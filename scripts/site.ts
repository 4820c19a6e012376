// Writes dist/site. Every link in it is relative, so it works under any path.

import { cp, readFile, rm, writeFile } from 'node:fs/promises';
import { bundleScript } from './bundle.js';
import { headersFile } from './headers.js';
import { withMoreNotices } from './licenses.js';
import { writeDemoPages } from './site/demos.js';
import { writeExamples } from './site/examples.js';
import { writeManual } from './site/manual.js';
import { bundled, OUT, pageWriter } from './site/pages.js';
import { writeReference } from './site/reference.js';
import { writeIndex } from './site/search.js';

await rm(OUT, { recursive: true, force: true });
const writePage = await pageWriter();
await writeDemoPages(writePage);
await writeManual(writePage);
await writeReference(writePage);
await writeIndex(OUT);
await writeExamples(`${OUT}/examples`);
await bundleScript(`${OUT}/motionlab.js`, { inSite: true });
await writeFile(`${OUT}/_headers`, headersFile());
await cp('www/site/icon.svg', `${OUT}/icon.svg`);
// By this file, motionlab.js knows that it is in a site, and has not been copied out of one.
await cp('www/site/icon.svg', `${OUT}/embed/motionlab.svg`);
await cp('www/site/previews', `${OUT}/previews`, { recursive: true });
const notices = await readFile('dist/package/THIRD-PARTY-LICENSES.txt', 'utf8');
await writeFile(`${OUT}/THIRD-PARTY-LICENSES.txt`, withMoreNotices(notices, bundled));
