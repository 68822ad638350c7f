import { currentViewer } from '@/lib/server/current-viewer';
import { embedResponse } from '@/lib/share/embed-response';
import { orRefusal } from '@/lib/share/refusal';

export async function GET(request: Request) {
  const viewer = await currentViewer();
  return orRefusal(() => embedResponse(request, { viewer }));
}
