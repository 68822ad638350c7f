import { historyRoute, timeIn } from '@/lib/server/routes/history-route';

export const GET = historyRoute(({ past, query }) =>
  past.waterfall(query.get('revision') ?? '', timeIn(query, 'start')),
);
