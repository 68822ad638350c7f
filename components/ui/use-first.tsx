import { useState } from 'react';
import { ShowMore } from './show-more';

const MORE = 200;

/** The first few of a list that may hold thousands, and a button for more while there are any. */
export function useFirst<Item>(items: readonly Item[], few: number) {
  const [limit, setLimit] = useState(few);
  const left = items.length - limit;
  const more = left > 0 && <ShowMore left={left} step={MORE} onClick={() => setLimit(limit + MORE)} />;
  return [items.slice(0, limit), more] as const;
}
