import { historyRoute, rangeIn } from '@/lib/server/history-route';

export const GET = historyRoute(({ past, query }) => past.timeline(rangeIn(query)));
