import { say } from '../../base/sentence';
import { chartSourceOf } from '../../flux/references';
import type { Evidence } from '../../report/report';
import { fullName } from '../../report/words';
import type { ResolvedGraph, ResolvedNode } from '../graph/graph';
import { controllerOf } from '../index/controllers';
import { evidence } from './explanation';

/** Where its controller's flags cannot be read, a silent refusal looks just like a controller that is down. */
export function mayBeRefused({ index }: ResolvedGraph, node: ResolvedNode): Evidence[] {
  const { flux, progress } = node;
  if (!flux || progress?.phase !== 'untouched' || controllerOf(index, flux)) return [];
  const source = chartSourceOf(flux, flux.spec);
  const words = say`${fullName(node)} takes its chart from another namespace; if --no-cross-namespace-refs forbids that, only the controller's log reports it`;
  return source && source.namespace !== flux.namespace ? [evidence('analysis', node, words)] : [];
}
