import type { NodeId, Ref } from '../kube/ref';
import { fluxKindNamed } from './kinds';

/** A bare kind that is not in `FLUX_KINDS` is taken to be of the core group. */
export function parseId(id: NodeId): Ref {
  const [key = '', first = '', ...rest] = id.split('/');
  const dot = key.indexOf('.');
  const kind = dot < 0 ? key : key.slice(0, dot);
  const group = dot < 0 ? (fluxKindNamed(kind)?.group ?? '') : key.slice(dot + 1);
  return rest.length
    ? { group, kind, namespace: first, name: rest.join('/') }
    : { group, kind, namespace: '', name: first };
}
