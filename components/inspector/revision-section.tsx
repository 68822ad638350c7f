import { ExternalLink } from 'lucide-react';
import { briefRevision } from '@/lib/flux/revision';
import type { NodeDetail } from '@/lib/report/node-detail';
import { NodeLink } from '../ui/node-link';
import { Fact, Facts, Section } from './section';

export function RevisionSection({ revision = {} }: Pick<NodeDetail, 'revision'>) {
  const { applied, available, appliedUrl, availableUrl, source } = revision;
  if (!applied && !available) return null;
  return (
    <Section title="Revision">
      <Facts>
        <Fact name="Applied">{applied ? <Revision name={applied} url={appliedUrl} /> : 'nothing yet'}</Fact>
        {available && (
          <Fact name="Available">
            <Revision name={available} url={availableUrl} />{' '}
            <span className="text-muted">{available === applied ? 'the same' : 'not applied yet'}</span>
          </Fact>
        )}
        {source && (
          <Fact name="Source">
            <NodeLink id={source} />
          </Fact>
        )}
      </Facts>
    </Section>
  );
}

function Revision({ name, url }: { name: string; url?: string }) {
  const text = (
    <code title={name} className="mr-1 font-mono text-2xs">
      {briefRevision(name)}
    </code>
  );
  // The address comes from the cluster, so it is followed only to a web page.
  if (!url || !/^https?:\/\//.test(url)) return text;
  return (
    <a href={url} target="_blank" rel="noreferrer" className="mr-1 link">
      {text}
      <ExternalLink className="inline size-3 text-muted" aria-hidden />
    </a>
  );
}
