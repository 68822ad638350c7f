import { fleetRow } from '@/components/fleet/fleet-rows';
import { serialise, taggedResponse } from '@/lib/server/responses/json-response';
import { currentViewer } from '@/lib/server/routes/current-viewer';
import { runtime } from '@/lib/server/runtime';

export async function GET(request: Request): Promise<Response> {
  const summaries = await runtime().clusters.summaries(await currentViewer());
  return taggedResponse(request, serialise({ rows: summaries.map(fleetRow) }));
}
