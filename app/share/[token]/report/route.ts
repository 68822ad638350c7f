import { refusal } from '@/lib/share/refusal';
import { tokenRoute } from '@/lib/server/routes/token-route';
import { runtime } from '@/lib/server/runtime';

export const GET = tokenRoute(({ request, viewer, cluster, link }) => {
  const at = new URL(request.url).searchParams.get('at');
  // Whoever holds a token could have watched since it was made. Anything earlier needs its `history` right.
  if (at !== null && !link.history && !(Date.parse(at.replace(' ', '+')) >= Date.parse(link.createdAt)))
    throw refusal(403, `This token reads history only from ${link.createdAt}, when it was made.`);
  return runtime().responses.read(request, viewer, cluster, 'view');
});
