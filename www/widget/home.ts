/** Where this copy of the widget came from. The entry that knows fills it in; a bundle made from the package cannot. */
export const home: {
  /** The folder of a motionlab site, with a final slash. Links and frames lead there. */
  site?: string;
  /** The folder that motionlab.js came from. It is a site only if the script has not been copied out of one. */
  folder?: string;
  /** The address of motionlab.js. */
  script?: string;
  /** The text of motionlab.js, for a page that runs offline. */
  source?: () => Promise<string>;
} = {};
