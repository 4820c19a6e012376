// The types of <motion-lab> with the demos that it is given: the element, and its attributes for JSX. They need no
// framework's types to be installed.

// The compiler must have seen React's types to extend them. This line does not reach the package's declarations.
import type {} from 'react';
import type { DemoName, DemoParameters } from '../demos/names.js';
import type { Events, Members, MotionLabEventMap } from '../widget/contract.js';

export type MotionLabElement = Events & HTMLElement & Members<DemoName>;

/** `wallRestitution` becomes `wall-restitution`. */
type Kebab<Key> = Key extends `${infer First}${infer Rest}`
  ? `${First extends Lowercase<First> ? First : `-${Lowercase<First>}`}${Kebab<Rest>}`
  : '';

/** A framework drops an attribute that is `false`, so a toggle that is on by default is turned off with 'false'. */
type Written<Value> = Value | (Value extends number | boolean ? `${Value}` : never);

interface CommonAttributes {
  paused?: boolean;
  controls?: 'none' | 'full';
  theme?: 'light' | 'dark';
  gestures?: 'greedy';
  fill?: boolean;
  'auto-rotate'?: boolean;
  /** A scene, or the code from a link to one. */
  scene?: object | string;
}

/** The attributes of one demo, or of any. */
export type MotionLabAttributes<Name extends DemoName = DemoName> = Name extends DemoName
  ? CommonAttributes & { demo: Name } & {
      [Key in keyof DemoParameters[Name] as Kebab<Key>]?: Written<DemoParameters[Name][Key]>;
    }
  : never;

type Listeners = {
  [Type in 'ready' | 'error' | 'change' | 'finish' as `on${Type}`]?: (event: MotionLabEventMap[Type]) => void;
};

type Props = MotionLabAttributes &
  Listeners &
  Partial<Record<'id' | 'class' | 'className' | 'slot' | 'title', string>> & {
    hidden?: boolean;
    style?: object | string;
    key?: string | number | bigint | null;
    ref?: { current: MotionLabElement | null } | ((element: MotionLabElement | null) => void);
    children?: unknown;
  };

interface Elements {
  'motion-lab': Props;
}

declare global {
  interface HTMLElementTagNameMap {
    'motion-lab': MotionLabElement;
  }
  namespace JSX {
    interface IntrinsicElements extends Elements {}
  }
}

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements extends Elements {}
  }
}
