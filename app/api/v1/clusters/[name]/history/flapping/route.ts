import { historyRoute, timeIn } from '@/lib/server/routes/history-route';

export const GET = historyRoute(({ past, query }) => past.flapping(query.has('at') ? timeIn(query, 'at') : undefined));
