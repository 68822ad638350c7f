import { currentViewer } from '@/lib/server/routes/current-viewer';
import { embedResponse } from '@/lib/server/routes/embed-response';
import { orRefusal } from '@/lib/share/refusal';

export async function GET(request: Request) {
  const viewer = await currentViewer();
  return orRefusal(() => embedResponse(request, { viewer }));
}
