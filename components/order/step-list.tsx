import type { Step } from '@/lib/report/order/order';
import { stepWords } from '@/lib/report/order/step-words';
import { useFirst } from '../ui/use-first';
import { NodeName } from './node-name';

/** Nodes one after another, with the edge by which each follows the one above. */
export function StepList({ steps }: { steps: readonly Step[] }) {
  const [shown, more] = useFirst(steps, 30);
  return (
    <>
      <ol>
        {shown.map((step, index) => (
          <li key={index} className="group relative pl-4.5">
            <span className="absolute top-2.5 -bottom-2.5 left-0.75 w-px bg-line-strong group-last:hidden" />
            <span className="absolute top-1.75 left-0 size-1.75 rounded-full border border-muted bg-surface" />
            <NodeName id={step.id} />
            {steps[index + 1] && (
              <p className="pb-0.5 text-2xs text-muted italic">{stepWords(step, steps[index + 1])}</p>
            )}
          </li>
        ))}
      </ol>
      {more}
    </>
  );
}
