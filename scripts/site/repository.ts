// Links to the site's source, which it has only if the build is given REPOSITORY_URL.

const given = process.env.REPOSITORY_URL || undefined;
if (given && !/^https?:\/\/[^\s/]+/.test(given)) {
  throw new Error(`REPOSITORY_URL must begin with https:// or http://, and '${given}' does not`);
}

export const REPOSITORY = given?.replace(/(\.git)?\/*$/, '');

/** The address of a file or a folder. GitHub and GitLab both send this form on to the right one. */
export function inRepository(path: string): string | undefined {
  return REPOSITORY && `${REPOSITORY}/tree/HEAD/${path}`;
}
