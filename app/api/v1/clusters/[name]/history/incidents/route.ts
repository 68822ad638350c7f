import { incidentMarkdown } from '@/lib/api/incident-markdown';
import { historyRoute, rangeIn } from '@/lib/server/routes/history-route';

const MARKDOWN = { 'content-type': 'text/markdown; charset=utf-8', 'cache-control': 'no-store' };

export const GET = historyRoute(async ({ past, cluster, query }) => {
  const incidents = await past.incidents(rangeIn(query));
  if (query.get('format') !== 'markdown') return incidents;
  return new Response(incidentMarkdown(cluster, incidents), { headers: MARKDOWN });
});
