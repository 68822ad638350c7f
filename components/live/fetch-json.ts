import { at, text } from '@/lib/kube/fields';

/** Rejects with the API's own message, which is written for people, and the `status`. */
export async function fetchJson<Body>(url: string, init?: RequestInit): Promise<Body> {
  const response = await fetch(url, init).catch((cause: unknown) => {
    throw new Error('Holdup could not be reached.', { cause });
  });
  if (response.ok) return (response.status === 204 ? undefined : await response.json()) as Body;
  const body: unknown = await response.json().catch(() => undefined);
  const message = text(at(body, 'error', 'message')) || `Holdup answered ${response.status}.`;
  throw Object.assign(new Error(message), { status: response.status });
}
