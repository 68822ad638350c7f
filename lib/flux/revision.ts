/** `main@sha1:621d379b…` as `main@621d379`. */
export const briefRevision = (revision: string): string =>
  revision.replace(/(?:sha\d+:)?([0-9a-f]{7})[0-9a-f]{33,}$/, '$1');

/** The web page of a commit, for the Git hosts whose layout can be told from the URL. */
export function commitUrl(repositoryUrl: string, revision: string): string | undefined {
  const commit = /(?:sha1:|\/|^)([0-9a-f]{40})$/.exec(revision)?.[1];
  const [, scheme, host, port = '', path] =
    /^(https?|ssh):\/\/(?:[^/]*@)?([a-z\d.-]+)(:\d+)?\/([\w./~%-]+?)(?:\.git)?\/?$/i.exec(repositoryUrl) ?? [];
  if (!commit || !host || !path) return undefined;
  const site = scheme === 'ssh' ? `https://${host}` : `${scheme}://${host}${port}`;
  if (host === 'ssh.dev.azure.com')
    return `https://dev.azure.com/${path.replace(/^v3\/(.+)\/([^/]+)$/, '$1/_git/$2')}/commit/${commit}`;
  const page = host.includes('gitlab') ? '-/commit' : host === 'bitbucket.org' ? 'commits' : 'commit';
  return `${site}/${path}/${page}/${commit}`;
}
