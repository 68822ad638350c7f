import { headers } from 'next/headers';
import type { Viewer } from '../../engine/viewer';
import { REQUEST_HEADER, runtime } from '../runtime';

/** Who this request is for. Call it before `runtime()`: it also keeps a page from being prerendered. */
export async function currentViewer(): Promise<Viewer> {
  const requestId = (await headers()).get(REQUEST_HEADER);
  const viewer = requestId && runtime().viewerOf(requestId);
  if (!viewer) throw new Error('This route needs a viewer, and the guard let the request through without one.');
  return viewer;
}
