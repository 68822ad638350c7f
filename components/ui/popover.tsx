'use client';

import { autoUpdate, flip, offset, shift, useFloating } from '@floating-ui/react-dom';
import clsx from 'clsx';
import { useId, useState, type ComponentProps, type ReactNode } from 'react';
import { Button } from './button';

type PopoverProps = Omit<ComponentProps<typeof Button>, 'children'> & {
  /** What the button says. */
  label: ReactNode;
  /** Mounted only while it is open. */
  children: ReactNode;
};

const MARGIN = 8;
const GAP = 6;
const IN_SIGHT = [
  offset(GAP),
  flip({ padding: MARGIN, crossAxis: false, flipAlignment: false }),
  shift({ padding: MARGIN }),
];

/** A button with a native popover beside it, which Escape or a click outside closes. */
export function Popover({ label, children, ...button }: PopoverProps) {
  const id = useId();
  const [trigger, setTrigger] = useState<HTMLButtonElement | null>(null);
  const [openPanel, setOpenPanel] = useState<HTMLDivElement | null>(null);
  const { floatingStyles } = useFloating({
    elements: { reference: trigger, floating: openPanel },
    placement: 'bottom-start',
    strategy: 'fixed',
    middleware: IN_SIGHT,
    whileElementsMounted: autoUpdate,
  });

  return (
    <>
      <Button ref={setTrigger} popoverTarget={id} {...button}>
        {label}
      </Button>
      <div
        id={id}
        popover="auto"
        onBeforeToggle={({ newState, currentTarget }) => setOpenPanel(newState === 'open' ? currentTarget : null)}
        style={floatingStyles}
        className={clsx(
          'w-72 rounded-lg border bg-surface p-1 text-sm text-ink shadow-float',
          !openPanel && 'invisible',
        )}
      >
        {openPanel && children}
      </div>
    </>
  );
}

/** For the rows of a popover. */
export const MENU_ROW = 'flex min-h-8 w-full items-center gap-2 rounded-md px-2 text-left hover:bg-subtle';
