import { CirclePlay, ClockAlert, EyeOff, History } from 'lucide-react';
import { useState } from 'react';
import type { ClusterView } from '@/lib/api/cluster-view';
import { skewWarning } from '@/lib/api/connection';
import { counted } from '@/lib/base/format';
import type { BlindSpot } from '@/lib/report/report';
import { StaleBanner } from '../live/stale-banner';
import { Banner } from '../ui/banner';
import { Button } from '../ui/button';
import { CodeBlock } from '../ui/code-block';
import { Dialog } from '../ui/dialog';
import { Moment } from '../ui/time';
import { showMoment } from './navigate';

const NAMED_SPOTS = 3;

/** Whatever qualifies the picture: it is a recording, old, in the past, partial or by another clock. */
export function Banners({
  live,
  at,
  blindSpots,
}: {
  live: ClusterView;
  at?: string;
  blindSpots: readonly BlindSpot[];
}) {
  const skew = skewWarning(live.connection);
  return (
    <>
      {live.origin === 'recording' && (
        <p className="flex items-center justify-center gap-1.5 border-b bg-subtle px-4 py-1 text-xs text-muted">
          <CirclePlay className="size-3.5 shrink-0" aria-hidden />
          <span>
            This is the demo: a recording, not your cluster.{' '}
            <span className="max-sm:hidden">Start Holdup with a kubeconfig to see your own.</span>
          </span>
        </p>
      )}
      <StaleBanner connection={live.connection} />
      {skew && (
        <Banner tone="warning" icon={ClockAlert} role="status">
          <strong className="font-semibold">{skew.message}</strong> {skew.hint}
        </Banner>
      )}
      {at && (
        <Banner
          tone="info"
          icon={History}
          action={
            <Button size="small" onClick={() => showMoment(undefined)}>
              Back to now
            </Button>
          }
        >
          <strong className="font-semibold">This is the past:</strong> <Moment at={at} />.
        </Banner>
      )}
      {blindSpots.length > 0 && <BlindSpotBanner spots={blindSpots} />}
    </>
  );
}

function BlindSpotBanner({ spots }: { spots: readonly BlindSpot[] }) {
  const [open, setOpen] = useState(false);
  const named = spots
    .slice(0, NAMED_SPOTS)
    .map(({ kind, namespace }) => (namespace ? `${kind} in ${namespace}` : kind));
  const rules = [...new Set(spots.map((spot) => spot.rbacRule.trimEnd()).filter(Boolean))].join('\n');
  const action = rules && (
    <Button size="small" onClick={() => setOpen(true)}>
      RBAC rules
    </Button>
  );
  return (
    <>
      <Banner tone="warning" icon={EyeOff} role="status" action={action}>
        <strong className="font-semibold">
          Holdup cannot read {named.join(', ')}
          {spots.length > NAMED_SPOTS && ` and ${counted(spots.length - NAMED_SPOTS, 'more', 'more')}`}.
        </strong>{' '}
        A cause may be hidden there.
      </Banner>
      <Dialog
        open={open}
        onClose={() => setOpen(false)}
        title="RBAC rules to add"
        description="Add these to the role that Holdup runs under."
      >
        <CodeBlock code={rules} label="RBAC rules" />
      </Dialog>
    </>
  );
}
