import { quote, say } from '../../base/sentence';
import { reconcileCommand, resumeCommand } from '../../flux/commands';
import { briefRevision } from '../../flux/revision';
import { fullName, listed } from '../../report/words';
import { run } from '../words/explanation';
import type { FindingRule } from './rule';

export const staleSource: FindingRule = ({ activeFlux }) =>
  activeFlux
    .filter(({ state, progress }) => state === 'suspended' || progress?.failure)
    .flatMap((source) => {
      const { flux } = source;
      if (flux.artifact === undefined) return [];
      const consumers = source.incoming
        .filter(({ type, from }) => type === 'source' && from.state === 'ready')
        .map(({ from }) => from);
      if (!consumers.length) return [];
      return {
        code: 'stale-source',
        severity: 'warning',
        parties: [source, ...consumers],
        message: say`${fullName(source)} is ${flux.suspended ? 'suspended' : 'failing'} and still serves ${quote(source.id, briefRevision(flux.artifact))}. No updates reach ${listed(consumers.slice(0, 4).map(fullName))}, though they still show Ready.`,
        fix: [
          flux.suspended
            ? run(say`Resume it:`, resumeCommand(flux), source)
            : run(say`Fix the error in its status, then run:`, reconcileCommand(flux), source),
        ],
      };
    });
