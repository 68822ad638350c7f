import { at, integer, text } from '../../kube/fields';
import { refusal } from '../../share/refusal';
import { isStoreError } from '../../store/store-error';
import { errorResponse } from '../responses/json-response';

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
