import { EDGE_NAMES } from '@/lib/report/edge-words';
import { EDGE_TYPES, STATES, type EdgeType } from '@/lib/report/report';
import { StateBadge } from '../ui/badge';
import { Stroke } from './edge-line';

export function Legend() {
  return (
    <section aria-label="Legend" className="w-fit rounded-lg border bg-surface p-3 text-xs shadow-float">
      <div className="flex gap-6">
        <ul className="space-y-1">
          {STATES.map((state) => (
            <li key={state} className="flex">
              <StateBadge state={state} quiet />
            </li>
          ))}
        </ul>
        <div>
          <ul className="space-y-1">
            <Sample type="dependsOn" blocking name="blocks it now" />
            {EDGE_TYPES.map((type) => (
              <Sample key={type} type={type} name={EDGE_NAMES[type]} />
            ))}
          </ul>
          <p className="mt-1 w-36 text-muted">An arrow points at the object that waits.</p>
        </div>
      </div>
    </section>
  );
}

function Sample({ name, ...look }: { name: string; type: EdgeType; blocking?: boolean }) {
  return (
    <li className="flex items-center gap-2">
      <svg width="42" height="12" aria-hidden>
        <Stroke path="M1 6H40" tip={{ x: 41, y: 6 }} {...look} />
      </svg>
      {name}
    </li>
  );
}
