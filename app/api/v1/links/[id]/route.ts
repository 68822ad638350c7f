import { currentViewer } from '@/lib/server/routes/current-viewer';
import { orRefusal } from '@/lib/server/routes/refusals';
import { runtime } from '@/lib/server/runtime';

export async function DELETE(_request: Request, { params }: { params: Promise<{ id: string }> }) {
  const viewer = await currentViewer();
  return orRefusal(async () => {
    await runtime().links.revoke(viewer, (await params).id);
    return new Response(null, { status: 204 });
  });
}
