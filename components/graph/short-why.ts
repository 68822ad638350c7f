import { parseId } from '@/lib/flux/parse-id';
import { briefRevision } from '@/lib/flux/revision';
import type { ReportNode } from '@/lib/report/report';

/** The few words that follow a node's state on its card: "by cert-manager". */
export function shortWhy({ id, state, rootCauses, restricted, message, revision, location }: ReportNode): string {
  const [cause, ...others] = rootCauses.filter((each) => each !== id);
  if (state === 'blocked' && cause) return `by ${parseId(cause).name}${others.length > 0 ? ` +${others.length}` : ''}`;
  if (state === 'blocked' && restricted) return 'outside this view';
  if (state === 'ready') return revision ? briefRevision(revision) : '';
  if (state === 'declared') return location ? `${location.file.split('/').at(-1)}:${location.line}` : '';
  return message;
}
