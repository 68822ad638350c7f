import { bearerOfToken } from '@/lib/share/bearer-of-token';
import { embedResponse } from '@/lib/share/embed-response';
import { orRefusal } from '@/lib/share/refusal';

export const GET = (request: Request, { params }: { params: Promise<{ token: string }> }) =>
  orRefusal(async () => embedResponse(request, await bearerOfToken((await params).token, 'embed')));
