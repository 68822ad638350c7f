import { currentViewer } from '@/lib/server/routes/current-viewer';
import { runtime } from '@/lib/server/runtime';

export async function GET() {
  await currentViewer();
  return Response.json(runtime().links.policy);
}
