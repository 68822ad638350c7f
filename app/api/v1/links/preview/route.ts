import { currentViewer } from '@/lib/server/routes/current-viewer';
import { runtime } from '@/lib/server/runtime';
import { jsonBody, orRefusal } from '@/lib/share/refusal';

export async function POST(request: Request) {
  const viewer = await currentViewer();
  return orRefusal(async () => Response.json(await runtime().links.preview(viewer, await jsonBody(request))));
}
