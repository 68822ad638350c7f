import { currentViewer } from '@/lib/server/routes/current-viewer';
import { jsonBody, orRefusal } from '@/lib/server/routes/refusals';
import { runtime } from '@/lib/server/runtime';

export async function POST(request: Request) {
  const viewer = await currentViewer();
  return orRefusal(async () => Response.json(await runtime().links.preview(viewer, await jsonBody(request))));
}
