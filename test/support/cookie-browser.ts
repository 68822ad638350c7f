/** Keeps cookies and follows redirects, which is all of a browser that a sign-in needs. */
export function cookieBrowser() {
  const jar = new Map<string, string>();
  const cookie = () => [...jar].map((pair) => pair.join('=')).join('; ');

  async function step(url: string, init: RequestInit = {}): Promise<Response> {
    const headers = { accept: 'text/html', cookie: cookie(), ...init.headers };
    const response = await fetch(url, { ...init, headers, redirect: 'manual' });
    for (const line of response.headers.getSetCookie()) {
      const [, name = '', value = ''] = /^([^=]+)=([^;]*)/.exec(line) ?? [];
      if (value) jar.set(name, value);
      else jar.delete(name);
    }
    return response;
  }

  /** With `stopAt`, it returns the redirect that leads to such an address. */
  async function open(url: string, init?: RequestInit, stopAt?: string): Promise<Response> {
    const response = await step(url, init);
    const location = response.headers.get('location');
    if (!location || (stopAt && location.includes(stopAt))) return response;
    return open(new URL(location, url).href, undefined, stopAt);
  }

  /** Answers the test provider's form. */
  const continueAs = (form: Response, account: string, stopAt?: string) =>
    open(form.url, { method: 'POST', body: new URLSearchParams({ account }) }, stopAt);

  const signIn = async (url: string, account: string, stopAt?: string) => continueAs(await open(url), account, stopAt);

  return { jar, cookie, step, open, continueAs, signIn };
}
