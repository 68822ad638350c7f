import { clusterRoute } from '@/lib/server/routes/cluster-route';
import { errorResponse, serialise, taggedResponse } from '@/lib/server/responses/json-response';

export const GET = clusterRoute(async ({ clusters, request, viewer, name }) => {
  const id = new URL(request.url).searchParams.get('id');
  if (!id) return errorResponse(400, 'Name a node with `id`, such as Kustomization/flux-system/apps.');
  const detail = await clusters.detail(viewer, name, id);
  return detail
    ? taggedResponse(request, serialise(detail))
    : errorResponse(404, 'There is no such node, or you are not allowed to read it.');
});
