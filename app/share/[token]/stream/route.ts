import { runtime } from '@/lib/server/runtime';
import { bearerOfToken } from '@/lib/server/routes/bearer-of-token';
import { orRefusal } from '@/lib/share/refusal';

export const GET = (request: Request, { params }: { params: Promise<{ token: string }> }) =>
  orRefusal(async () => {
    const { viewer, cluster } = await bearerOfToken((await params).token, 'live');
    return runtime().clusters.stream(request, viewer, cluster);
  });
