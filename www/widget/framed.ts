// What differs when the widget's page is itself in a frame of another page.

export function isFramed(): boolean {
  return window.top !== window;
}

/**
 * A frame may be taller than the window, and its styles cannot know which part is seen. So a message for a visitor who
 * is at work in the frame scrolls the outer page, by as little as it takes.
 */
export function bringIntoSight(message: Element | null): void {
  if (isFramed() && document.hasFocus()) message?.scrollIntoView({ block: 'nearest' });
}
