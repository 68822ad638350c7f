const MOST_CHARACTERS = 1500;

/** Where to go after signing in: the page that was asked for if it is one of Holdup's, else the first page. */
export function returnPath(asked: string | null | undefined, basePath: string): string {
  const home = `${basePath}/`;
  const url = asked?.startsWith('/') ? URL.parse(asked, 'http://holdup') : null;
  if (url?.origin !== 'http://holdup') return home;
  const { pathname, search } = url;
  if (!pathname.startsWith(home) || pathname.startsWith('//') || pathname.startsWith(`${home}auth/`)) return home;
  // It travels in a cookie, which must stay small.
  return [pathname + search, pathname].find((path) => path.length <= MOST_CHARACTERS) ?? home;
}
