import { currentViewer } from '@/lib/server/routes/current-viewer';
import { embedResponse } from '@/lib/server/routes/embed-response';
import { orRefusal } from '@/lib/server/routes/refusals';

export async function GET(request: Request) {
  const viewer = await currentViewer();
  return orRefusal(() => embedResponse(request, { viewer }));
}
