import { clusterRoute } from '@/lib/server/routes/cluster-route';

export const GET = clusterRoute(({ responses, request, viewer, name }) =>
  responses.stream(request, viewer, name, 'compact'),
);
