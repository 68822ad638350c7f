import type { ExpressionReading } from '@/lib/report/node-detail';
import { NodeLink } from '../ui/node-link';
import { Section } from './section';

export function ExpressionsSection({ expressions }: { expressions: readonly ExpressionReading[] }) {
  if (expressions.length === 0) return null;
  return (
    <Section title="Expressions" count={expressions.length}>
      <ul className="space-y-3">
        {expressions.map((reading, index) => (
          <Reading key={index} {...reading} />
        ))}
      </ul>
    </Section>
  );
}

function Reading({ field, owner, target, expression, values, result, error }: ExpressionReading) {
  return (
    <li className="text-xs">
      <p className="mb-1 wrap-anywhere text-muted">
        <code className="font-mono text-2xs text-ink">{field}</code> of <NodeLink id={owner} />, read on{' '}
        <NodeLink id={target} />
      </p>
      <div className="divide-y rounded-md border font-mono text-2xs leading-4.5">
        <p className="rounded-t-md bg-canvas px-2.5 py-1.5 wrap-anywhere whitespace-pre-wrap">{expression.trim()}</p>
        {values.length > 0 && (
          <dl className="px-2.5 py-1.5">
            {values.map(({ path, value }) => (
              <div key={path} className="flex flex-wrap justify-between gap-x-3 wrap-anywhere">
                <dt className="text-muted">{path}</dt>
                <dd>{value}</dd>
              </div>
            ))}
          </dl>
        )}
        <p className="px-2.5 py-1.5 font-sans text-xs wrap-anywhere">
          {result === undefined ? (
            <>
              <strong className="font-semibold">Cannot be evaluated.</strong> {error}
            </>
          ) : (
            <>
              Gives <strong className="font-semibold">{String(result)}</strong>
            </>
          )}
        </p>
      </div>
    </li>
  );
}
