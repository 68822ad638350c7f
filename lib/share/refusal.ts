import type { z } from 'zod';
import { at, integer, text } from '../kube/fields';
import { errorResponse } from '../server/responses/json-response';
import { isStoreError } from '../store/store-error';

/** An error that is the request's answer. */
export const refusal = (status: number, message: string): Error => Object.assign(new Error(message), { status });

export function parseOrRefuse<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(input);
  if (!error) return data;
  const faults = error.issues
    .slice(0, 3)
    .map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
  throw refusal(400, faults.join('; ').slice(0, 500));
}

/** The status and words of a refusal or a store outage. Any other error is a bug, and is thrown on. */
export function explainRefusal(error: unknown): { status: number; message: string } {
  const status = isStoreError(error) ? 503 : integer(at(error, 'status'));
  if (!status) throw error;
  return { status, message: text(at(error, 'message')) };
}

export async function orRefusal(respond: () => Promise<Response>): Promise<Response> {
  try {
    const response = await respond();
    if (!response.headers.has('cache-control')) response.headers.set('cache-control', 'no-store');
    return response;
  } catch (error) {
    const { status, message } = explainRefusal(error);
    return errorResponse(status, message);
  }
}

export const jsonBody = (request: Request): Promise<unknown> =>
  request.json().catch(() => Promise.reject(refusal(400, 'The body must be JSON.')));
