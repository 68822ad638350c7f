/**
 * An app path as the browser must ask for it when Holdup is served under a sub-path.
 * `next/link`, the router and `redirect()` add the base path themselves; `<a>`, `fetch` and `EventSource` do not.
 */
export const withBasePath = (path: string): string => `${process.env.NEXT_PUBLIC_BASE_PATH ?? ''}${path}`;

/** A cluster's page, without the base path. */
export const clusterPath = (name: string): string => `/clusters/${encodeURIComponent(name)}`;

/** One of a cluster's API routes, with the base path. */
export const clusterApiUrl = (name: string, route: string): string =>
  withBasePath(`/api/v1${clusterPath(name)}/${route}`);
