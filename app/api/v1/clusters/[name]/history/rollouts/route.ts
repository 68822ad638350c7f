import { historyRoute, rangeIn } from '@/lib/server/routes/history-route';

export const GET = historyRoute(async ({ past, query }) => ({ rollouts: await past.rollouts(rangeIn(query)) }));
