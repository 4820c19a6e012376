// CodeMirror, in the colours that Shiki gives the rest of the site's code.

import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { javascript } from '@codemirror/lang-javascript';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { StateEffect, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const COLORS = HighlightStyle.define([
  { tag: [tags.keyword, tags.operator, tags.function(tags.punctuation)], color: 'var(--token-keyword)' },
  { tag: [tags.string, tags.special(tags.string), tags.regexp], color: 'var(--token-string)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--token-constant)' },
  {
    tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.className],
    color: 'var(--token-function)',
  },
  { tag: tags.comment, color: 'var(--token-comment)' },
]);

/** Carries the place at which the faulty line starts, or null to mark none. */
const markFault = StateEffect.define<number | null>();

const faultyLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes }) {
    const effect = effects.find((each) => each.is(markFault));
    if (!effect) return marks.map(changes);
    return Decoration.set(effect.value === null ? [] : Decoration.line({ class: 'faulty' }).range(effect.value));
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  private readonly view: EditorView;

  /** It takes the place of `listing`. Tab is left to the browser, so that it still leaves the editor. */
  constructor(listing: HTMLElement, text: string, run: () => void) {
    const runKey = {
      key: 'Mod-Enter',
      run(): boolean {
        run();
        return true;
      },
    };
    this.view = new EditorView({
      doc: text,
      extensions: [
        lineNumbers(),
        history(),
        indentOnInput(),
        bracketMatching(),
        javascript(),
        syntaxHighlighting(COLORS),
        faultyLine,
        keymap.of([runKey, ...defaultKeymap, ...historyKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': 'Program', tabindex: '0' }),
      ],
    });
    const { scrollTop } = listing;
    listing.replaceWith(this.view.dom);
    this.view.scrollDOM.scrollTop = scrollTop;
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** This is an edit like any other, which can be undone. */
  set text(insert: string) {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert } });
  }

  /** Puts the caret at an offset in the text. */
  focus(offset: number): void {
    this.view.dispatch({ selection: { anchor: Math.min(offset, this.view.state.doc.length) } });
    this.view.focus();
  }

  /** Marks a line and scrolls to it, or with none takes the mark away. */
  mark(line?: number): void {
    const { view } = this;
    const start = line && line <= view.state.doc.lines ? view.state.doc.line(line).from : null;
    view.dispatch({ effects: markFault.of(start) });
    // Only the editor scrolls. On a phone the page would otherwise leave the message behind.
    if (start !== null) view.scrollDOM.scrollTop = view.lineBlockAt(start).top - view.scrollDOM.clientHeight / 2;
  }
}
