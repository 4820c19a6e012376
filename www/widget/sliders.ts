// A slider jumps to a finger as soon as it lands, before anyone can know whether it came to slide or to scroll.

/** How far a finger moves before its direction counts, in CSS pixels. */
const SLOP = 8;

interface Touching {
  slider: HTMLInputElement;
  start: Touch;
  /** The value from before the touch, and the one that the browser wants to jump to. */
  kept: string;
  wanted?: string;
  isScrolling?: boolean;
}

/** Holds back what a touch does to any slider in `root` until it proves to be a tap or a sideways drag. */
export function guardSliders(root: ShadowRoot): void {
  let touching: Touching | undefined;

  const allow = (): void => {
    const held = touching;
    touching = undefined;
    if (held?.wanted === undefined || held.isScrolling) return;
    held.slider.value = held.wanted;
    held.slider.dispatchEvent(new Event('input', { bubbles: true }));
  };
  const listen = (type: string, listener: (event: TouchEvent) => void): void =>
    root.addEventListener(type, listener as EventListener, { capture: true, passive: true });

  listen('touchstart', ({ target: slider, changedTouches: [start] }) => {
    const isSlider = slider instanceof HTMLInputElement && slider.type === 'range';
    touching = isSlider ? { slider, start, kept: slider.value } : undefined;
  });
  listen('touchmove', ({ changedTouches: [now] }) => {
    if (!touching || touching.isScrolling) return;
    // The screen's coordinates are used because a frame moves along with the finger that scrolls it.
    const [across, down] = [now.screenX - touching.start.screenX, now.screenY - touching.start.screenY].map(Math.abs);
    if (Math.max(across, down) < SLOP) return;
    if (across > down) allow();
    else touching.isScrolling = true;
  });
  listen('touchend', allow);
  listen('touchcancel', () => {
    touching = undefined;
  });
  listen('input', (event) => {
    if (touching?.slider !== event.target) return;
    event.stopPropagation();
    touching.wanted = touching.slider.value;
    touching.slider.value = touching.kept;
  });
}
