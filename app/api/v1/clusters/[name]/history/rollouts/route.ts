import { historyRoute, rangeIn } from '@/lib/server/history-route';

export const GET = historyRoute(async ({ past, query }) => ({ rollouts: await past.rollouts(rangeIn(query)) }));
