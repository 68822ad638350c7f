import { bearerOfToken } from '@/lib/server/routes/bearer-of-token';
import { embedResponse } from '@/lib/server/routes/embed-response';
import { orRefusal } from '@/lib/server/routes/refusals';

export const GET = (request: Request, { params }: { params: Promise<{ token: string }> }) =>
  orRefusal(async () => embedResponse(request, await bearerOfToken((await params).token, 'embed')));
