import { WifiOff } from 'lucide-react';
import type { Connection } from '@/lib/api/connection';
import { Banner } from '../ui/banner';
import { Moment } from '../ui/time';

/** Says since when the data is old. A tab that is only catching up after being hidden has no problem to tell. */
export function StaleBanner({ connection: { state, since, problem } }: { connection: Connection }) {
  if (state !== 'stale' || !problem) return null;
  return (
    <Banner tone="warning" icon={WifiOff} role="alert">
      <strong className="font-semibold">
        Stale since <Moment at={since} />.
      </strong>{' '}
      {problem.message} {problem.hint && <span className="text-muted">{problem.hint}</span>}
    </Banner>
  );
}
