import { currentViewer } from '@/lib/server/routes/current-viewer';
import { runtime } from '@/lib/server/runtime';
import { orRefusal } from '@/lib/share/refusal';

export async function DELETE(_request: Request, { params }: { params: Promise<{ id: string }> }) {
  const viewer = await currentViewer();
  return orRefusal(async () => {
    await runtime().links.revoke(viewer, (await params).id);
    return new Response(null, { status: 204 });
  });
}
