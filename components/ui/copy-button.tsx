'use client';

import { Check, Copy, X } from 'lucide-react';
import { useEffect, useState, type ComponentProps } from 'react';
import { Button, IconButton } from './button';
import { copyText } from './clipboard';

type CopyButtonProps = Pick<ComponentProps<typeof Button>, 'variant' | 'size' | 'className'> & {
  /** A function, where the text is costly to make. */
  text: string | (() => string);
  label?: string;
  iconOnly?: boolean;
};

const OUTCOMES = { copied: { icon: Check, word: 'Copied' }, refused: { icon: X, word: 'Could not copy' } };

export function CopyButton({ text, label = 'Copy', iconOnly, ...look }: CopyButtonProps) {
  const [outcome, setOutcome] = useState<keyof typeof OUTCOMES>();
  useEffect(() => {
    if (!outcome) return;
    const timer = setTimeout(() => setOutcome(undefined), 2000);
    return () => clearTimeout(timer);
  }, [outcome]);

  const copy = async () =>
    setOutcome((await copyText(typeof text === 'string' ? text : text())) ? 'copied' : 'refused');
  const shown = outcome && OUTCOMES[outcome];
  const props = { ...look, icon: shown?.icon ?? Copy, onClick: copy };
  return (
    <>
      {iconOnly ? <IconButton {...props} label={label} /> : <Button {...props}>{label}</Button>}
      <span aria-live="polite" className="sr-only">
        {shown?.word}
      </span>
    </>
  );
}
