import { createHash } from 'node:crypto';

/** A body that is ready to be sent any number of times. */
export interface Serialised {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly etag: string;
}

export function serialise(value: unknown): Serialised {
  const bytes = Buffer.from(JSON.stringify(value));
  return { bytes, etag: `W/"${createHash('sha256').update(bytes).digest('base64url').slice(0, 22)}"` };
}

/** Answers 304 when the client already holds this body. */
export function taggedResponse(request: Request, body: Serialised, extra?: Record<string, string>): Response {
  const { etag } = body;
  const headers = { etag, 'cache-control': 'private, no-cache', ...extra };
  const held = request.headers.get('if-none-match')?.split(',') ?? [];
  if (held.some((tag) => tag.trim().replace(/^(W\/)?/, 'W/') === etag))
    return new Response(null, { status: 304, headers });
  return new Response(body.bytes, { headers: { ...headers, 'content-type': 'application/json' } });
}

/** Every error of the API has this shape. */
export const errorResponse = (status: number, message: string, hint?: string): Response =>
  Response.json({ error: { message, hint } }, { status, headers: { 'cache-control': 'no-store' } });
