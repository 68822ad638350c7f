import type { ComponentProps, ReactNode } from 'react';
import { Disclosure } from '../ui/disclosure';

export const Section = ({ open = true, ...rest }: ComponentProps<typeof Disclosure>) => (
  <Disclosure open={open} className="border-t px-4 py-1.5" {...rest} />
);

/** A list of `Fact`s. */
export const Facts = ({ children }: { children: ReactNode }) => (
  <dl className="grid grid-cols-[5rem_minmax(0,1fr)] gap-x-3 gap-y-1.5 text-xs leading-4.5">{children}</dl>
);

export function Fact({ name, children }: { name: string; children: ReactNode }) {
  return (
    <>
      <dt className="text-muted">{name}</dt>
      <dd className="wrap-anywhere">{children}</dd>
    </>
  );
}
