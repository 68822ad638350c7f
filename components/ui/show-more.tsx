import { formatCount } from '@/lib/base/format';
import { Button } from './button';

interface ShowMoreProps {
  left: number;
  /** How many a click adds. */
  step: number;
  className?: string;
  onClick: () => void;
}

export function ShowMore({ left, step, ...button }: ShowMoreProps) {
  return (
    <Button variant="ghost" size="small" {...button}>
      {left > step ? `Show ${step} of ${formatCount(left)} more` : `Show ${left} more`}
    </Button>
  );
}
