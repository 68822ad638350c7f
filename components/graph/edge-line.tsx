import { getBezierPath, type EdgeProps } from '@xyflow/react';
import clsx from 'clsx';
import type { EdgeType } from '@/lib/report/report';
import type { FlowEdge } from './flow-elements';
import { roundedPath } from './layout/geometry';

const DASHES: Record<EdgeType, string | undefined> = {
  dependsOn: undefined,
  healthCheck: '6 4',
  source: '0.1 4.5',
  input: '7 4 0.1 4',
  appliedBy: '13 5',
  needs: '2 4 2 8',
};

interface StrokeProps {
  path: string;
  /** Where the arrowhead goes, and whether it points left. */
  tip: { x: number; y: number; back?: boolean };
  type: EdgeType;
  blocking?: boolean;
  dimmed?: boolean;
}

/** The dash pattern tells the type. Colour and weight tell that it blocks. */
export function Stroke({ path, tip, type, blocking, dimmed }: StrokeProps) {
  const wing = tip.back ? 5 : -5;
  return (
    <g
      data-tone={blocking && !dimmed ? 'warning' : 'neutral'}
      data-blocking={blocking || undefined}
      className={clsx(blocking && !dimmed ? 'stroke-tone-fill' : 'stroke-muted/75', dimmed && 'opacity-30')}
      fill="none"
      strokeWidth={blocking ? 2.25 : 1.5}
      strokeLinecap="round"
      strokeLinejoin="round"
    >
      <path d={path} strokeDasharray={DASHES[type]} />
      <path d={`M${tip.x + wing} ${tip.y - 4}l${-wing * 0.8} 4l${wing * 0.8} 4`} />
    </g>
  );
}

/** An edge along its route. One that was tucked away has no route, and is a plain curve. */
export function EdgeLine({ data, ...ends }: EdgeProps<FlowEdge>) {
  if (!data) return null;
  const { edge, route, dimmed } = data;
  const [before, last] = route?.slice(-2) ?? [];
  const tip = before && last ? { ...last, back: last.x < before.x } : { x: ends.targetX, y: ends.targetY };
  const path = route ? roundedPath(route) : getBezierPath(ends)[0];
  return <Stroke path={path} tip={tip} type={edge.type} blocking={edge.blocking} dimmed={dimmed} />;
}
