import { currentViewer } from '@/lib/server/current-viewer';
import { runtime } from '@/lib/server/runtime';

export async function GET() {
  await currentViewer();
  return Response.json(runtime().links.policy);
}
