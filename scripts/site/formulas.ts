// Turns the TeX of an article into MathML: \( inline \) and \[ displayed \].

import temml from 'temml';

/** `\red{R}` gives a symbol the colour of what it names, as `<b class="red">` does for a word. */
const TONES = ['cyan', 'yellow', 'green', 'red', 'violet', 'blue', 'muted'];
const macros = Object.fromEntries(TONES.map((tone) => [`\\${tone}`, `\\class{${tone}}{#1}`]));

export function typeset(html: string): string {
  return html.replace(/\\\((.*?)\\\)|\\\[(.*?)\\\]/gs, (_, inline?: string, displayed?: string) => {
    const options = { macros: { ...macros }, trust: true, throwOnError: true };
    if (inline !== undefined) return temml.renderToString(inline, options);
    // MathML does not wrap, so each part of a line is set by itself, and the parts wrap on a phone.
    const parts = (displayed ?? '')
      .split('\\qquad')
      .map((part) => temml.renderToString(`\\displaystyle ${part}`, options));
    return `<p class="formula">${parts.join('')}</p>`;
  });
}
