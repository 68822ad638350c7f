// What outlives a reload and is not worth a place in the URL. Errors of full or blocked storage are ignored.

const keyOf = (name: string) => `holdup ${location.pathname} ${name}`;

export function recall(name: string): unknown {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(name)) ?? 'null');
  } catch {
    return null;
  }
}

export function remember(name: string, value: number | boolean): void {
  try {
    sessionStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {}
}
