import clsx from 'clsx';
import { counted, kindAndNamespace } from '@/lib/base/format';
import { isHelmChart } from '@/lib/flux/kinds/sources';
import { parseId } from '@/lib/flux/parse-id';
import type { NodeId } from '@/lib/kube/ref';
import type { NodesById } from '@/lib/report/chains';
import type { Order } from '@/lib/report/order/order';
import { STATE_LOOKS } from '../ui/looks';
import { Panel } from '../ui/panel';
import { useFirst } from '../ui/use-first';

interface WavesProps {
  nodes: NodesById;
  selected: NodeId | undefined;
  onSelect: (id: NodeId) => void;
}

const isChart = (id: NodeId) => isHelmChart(parseId(id));

function Wave({
  number,
  ids,
  onChain,
  nodes,
  selected,
  onSelect,
}: WavesProps & { number: number; ids: readonly NodeId[]; onChain: ReadonlySet<NodeId> }) {
  const [shown, more] = useFirst(
    [
      ...ids.filter((id) => onChain.has(id)),
      ...ids.filter((id) => !onChain.has(id)).sort((a, b) => Number(isChart(a)) - Number(isChart(b))),
    ],
    24,
  );
  return (
    <li className="flex gap-x-3 gap-y-1.5 px-4 py-2.5 @max-lg:flex-col">
      <h3 className="w-18 shrink-0 font-semibold @max-lg:flex @max-lg:w-auto @max-lg:items-baseline @max-lg:gap-2">
        Wave {number} <span className="block text-2xs font-normal text-muted">{counted(ids.length, 'object')}</span>
      </h3>
      <div className="flex min-w-0 flex-wrap items-center gap-1.5">
        {shown.map((id) => {
          const { name = id, state = 'unknown' } = nodes.get(id) ?? {};
          const { tone, icon: Icon, word } = STATE_LOOKS[state];
          return (
            <button
              key={id}
              type="button"
              data-order-node={id}
              title={`${id}: ${word}`}
              aria-pressed={id === selected}
              onClick={() => onSelect(id)}
              className={clsx(
                'flex min-w-0 items-center gap-2 rounded-md border py-0.5 pr-2.5 pl-2 text-left hover:bg-subtle aria-pressed:bg-subtle aria-pressed:ring-2 aria-pressed:ring-ink',
                onChain.has(id) && 'border-ink',
              )}
            >
              <Icon data-tone={tone} className="size-3.5 shrink-0 text-tone" aria-hidden />
              <span className="min-w-0 wrap-anywhere">
                <span className="block leading-4.5 font-medium">{name}</span>{' '}
                <span className="block text-2xs text-muted">{kindAndNamespace(parseId(id))}</span>
              </span>
              <span className="sr-only">
                , {word}
                {onChain.has(id) && ', on the longest chain'}
              </span>
            </button>
          );
        })}
        {more}
      </div>
    </li>
  );
}

export function WavesPanel({ order: { waves, longestChain }, ...rest }: WavesProps & { order: Order }) {
  const [shown, more] = useFirst(waves, 40);
  const onChain = new Set(longestChain.flatMap(({ id, inside = [] }) => [id, ...inside]));
  return (
    <Panel
      title={`A fresh cluster would come up in ${counted(waves.length, 'wave')}`}
      about="Each object starts as soon as what it needs is there. The longest chain is outlined."
    >
      <ol className="relative divide-y">
        {shown.map((ids, index) => (
          <Wave key={index} number={index + 1} ids={ids} onChain={onChain} {...rest} />
        ))}
      </ol>
      {more && <div className="border-t p-2">{more}</div>}
    </Panel>
  );
}
