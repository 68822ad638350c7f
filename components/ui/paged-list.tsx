'use client';

import { useState, type ReactNode } from 'react';
import { ShowMore } from './show-more';

interface PagedListProps<Item> {
  items: readonly Item[];
  /** How many are listed at first. */
  first: number;
  /** How many there are, where `items` holds only the first of them. */
  total?: number;
  label?: string;
  className?: string;
  /** Returns an `li` with a key. */
  children: (item: Item, index: number) => ReactNode;
}

const STEP = 50;

/** A list that may have thousands of items: it shows the first few, and counts the rest. */
export function PagedList<Item>({
  items,
  first,
  total = items.length,
  label,
  className,
  children,
}: PagedListProps<Item>) {
  const [limit, setLimit] = useState(first);
  const left = total - Math.min(limit, items.length);
  return (
    <>
      <ul aria-label={label} className={className}>
        {items.slice(0, limit).map(children)}
      </ul>
      {left > 0 && (
        <ShowMore left={left} step={STEP} className="mt-1.5 w-full" onClick={() => setLimit(limit + STEP)} />
      )}
    </>
  );
}
