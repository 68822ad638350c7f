import { bearerOfToken } from '@/lib/server/routes/bearer-of-token';
import { orRefusal } from '@/lib/server/routes/refusals';
import { runtime } from '@/lib/server/runtime';

export const GET = (request: Request, { params }: { params: Promise<{ token: string }> }) =>
  orRefusal(async () => {
    const { viewer, cluster } = await bearerOfToken((await params).token, 'live');
    return runtime().responses.stream(request, viewer, cluster, 'compact');
  });
