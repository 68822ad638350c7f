import { historyRoute, rangeIn } from '@/lib/server/routes/history-route';

export const GET = historyRoute(({ past, query }) => past.timeline(rangeIn(query)));
