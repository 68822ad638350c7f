import { clusterRoute } from '@/lib/server/routes/cluster-route';

export const GET = clusterRoute(({ clusters, request, viewer, name }) =>
  clusters.respond(request, viewer, name, 'causes'),
);
