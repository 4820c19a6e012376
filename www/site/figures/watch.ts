// The one part of the figures that is in a page's first load.

export function loadFiguresWhenSeen(demo: string): void {
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      import('./article.js').then(({ showFigures }) => showFigures(demo), showFailure);
    },
    { rootMargin: '100px' },
  );
  for (const element of document.querySelectorAll('.figure, .figure-number')) observer.observe(element);
}

export function showFailure(): void {
  for (const readout of document.querySelectorAll('.figure-panel:first-child .figure-readout')) {
    readout.textContent = 'This figure could not be loaded. Check your connection, and reload.';
  }
}
