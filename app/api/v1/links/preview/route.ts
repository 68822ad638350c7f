import { shortenLists } from '@/lib/base/list-edits';
import { currentViewer } from '@/lib/server/routes/current-viewer';
import { jsonBody, orRefusal } from '@/lib/server/routes/refusals';
import { runtime } from '@/lib/server/runtime';

export async function POST(request: Request) {
  const viewer = await currentViewer();
  return orRefusal(async () => {
    const shared = await runtime().links.preview(viewer, await jsonBody(request));
    return Response.json(new URL(request.url).searchParams.has('compact') ? shortenLists(shared) : shared);
  });
}
