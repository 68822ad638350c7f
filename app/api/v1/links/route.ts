import { currentViewer } from '@/lib/server/routes/current-viewer';
import { jsonBody, orRefusal } from '@/lib/server/routes/refusals';
import { runtime } from '@/lib/server/runtime';

export async function GET() {
  const viewer = await currentViewer();
  return orRefusal(async () => Response.json({ links: await runtime().links.list(viewer) }));
}

export async function POST(request: Request) {
  const viewer = await currentViewer();
  // The guard has checked both headers.
  const origin = request.headers.get('origin') ?? `http://${request.headers.get('host')}`;
  return orRefusal(async () =>
    Response.json(await runtime().links.create(viewer, await jsonBody(request), origin), { status: 201 }),
  );
}
