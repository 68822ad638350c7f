import { currentViewer } from '@/lib/server/routes/current-viewer';
import { serialise, taggedResponse } from '@/lib/server/responses/json-response';
import { runtime } from '@/lib/server/runtime';

export async function GET(request: Request): Promise<Response> {
  const viewer = await currentViewer();
  const summaries = await runtime().clusters.summaries(viewer);
  return taggedResponse(request, serialise({ clusters: summaries.map((item) => ({ name: item.cluster, ...item })) }));
}
