// The one part of the figures that is in a page's first load.

import type { Engine } from '../../api/runtime/index.js';

export function loadFiguresWhenSeen(): void {
  const article = document.querySelector<HTMLElement>('article[data-engine]');
  const { demo = '', engine } = article?.dataset ?? {};
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      import('./article.js').then(({ showFigures }) => showFigures(demo, engine as Engine));
    },
    { rootMargin: '100px' },
  );
  for (const element of article?.querySelectorAll('.figure, .figure-number') ?? []) observer.observe(element);
}
