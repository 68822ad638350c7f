'use client';

import clsx from 'clsx';
import { useId, useRef, useState, type ComponentProps, type ReactNode, type ToggleEvent } from 'react';
import { Button } from './button';

type PopoverProps = Omit<ComponentProps<typeof Button>, 'children'> & {
  /** What the button says. */
  label: ReactNode;
  /** Mounted only while it is open. */
  children: (close: () => void) => ReactNode;
};

const WIDTH = 288;
const MARGIN = 8;
const GAP = 6;

/** A button with a native popover beside it, which Escape or a click outside closes. */
export function Popover({ label, children, ...button }: PopoverProps) {
  const id = useId();
  const trigger = useRef<HTMLButtonElement>(null);
  const [place, setPlace] = useState<{ top: number | 'auto'; bottom: number | 'auto'; left: number }>();

  function onBeforeToggle({ newState }: ToggleEvent) {
    const box = newState === 'open' ? trigger.current?.getBoundingClientRect() : undefined;
    if (!box) return setPlace(undefined);
    const left = Math.max(MARGIN, Math.min(box.left, innerWidth - WIDTH - MARGIN));
    const under = box.top < innerHeight / 2;
    setPlace({ left, top: under ? box.bottom + GAP : 'auto', bottom: under ? 'auto' : innerHeight - box.top + GAP });
  }

  return (
    <>
      <Button ref={trigger} popoverTarget={id} {...button}>
        {label}
      </Button>
      <div
        id={id}
        popover="auto"
        onBeforeToggle={onBeforeToggle}
        style={{ ...place, width: WIDTH }}
        className={clsx('rounded-lg border bg-surface p-1 text-sm text-ink shadow-float', !place && 'invisible')}
      >
        {place && children(() => document.getElementById(id)?.hidePopover())}
      </div>
    </>
  );
}

/** For the rows of a popover. */
export const MENU_ROW = 'flex min-h-8 w-full items-center gap-2 rounded-md px-2 text-left hover:bg-subtle';
