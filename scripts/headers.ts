// The headers that let the site's pages share memory with workers. Without them, everything runs on one thread.

export const HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
  // An isolated page, or a sandboxed frame in one, may take a file from another origin only with this.
  'Cross-Origin-Resource-Policy': 'cross-origin',
};

/** The same, as the `_headers` file that Netlify and Cloudflare Pages read. */
export function headersFile(): string {
  const lines = Object.entries(HEADERS).map(([name, value]) => `  ${name}: ${value}\n`);
  return `/*\n${lines.join('')}`;
}
