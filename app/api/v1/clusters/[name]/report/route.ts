import { clusterRoute } from '@/lib/server/routes/cluster-route';

export const GET = clusterRoute(({ responses, request, viewer, name }) =>
  responses.read(request, viewer, name, 'report'),
);
