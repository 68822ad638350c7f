import { OPERATOR_GROUP } from '@/lib/flux/groups';
import { isFluxKind } from '@/lib/flux/kinds';
import { at, fields, records, text } from '@/lib/kube/fields';
import { isKubeObject, type KubeObject } from '@/lib/kube/object';
import { idOfObject, refOf } from '@/lib/kube/ref';
import { tryParseYaml } from '../../dump/parse-yaml';
import { executeTemplate, MissingKey, UnknownCondition, workBudget } from '../go-template/execute';
import { toYaml } from '../go-template/functions';
import { parseTemplate, TemplateError } from '../go-template/parse';
import { UNKNOWN_TEXT } from '../go-template/values';
import { BuildFailure, type Gap, openGap, type Output, type Rendered } from '../output';
import { identified, unknownIdentity } from './identified';
import { inputsOf, isStatic, type Provider } from './resource-set-inputs';

/** Runs its templates on the inputs that the checkout has. What takes more, or an unsupported function, is a gap. */
export function renderResourceSet({ object: set, origin }: Rendered, providers: readonly Provider[]): Output {
  const inputs = inputsOf(set, providers);
  const lies = providers.every(isStatic) ? undefined : 'elsewhere';
  const budget = workBudget();
  const objects = new Map<string, Rendered>();
  const gaps: Gap[] = [];

  /** `written` is the one object that the template is of, where it is of one. */
  function render(source: string, written?: KubeObject): void {
    const unrendered = (why: string, where?: Gap['lies']) => {
      const reason = `its ${written ? `${written.kind} ${written.metadata.name}` : 'resourcesTemplate'} is not rendered: ${why}`;
      gaps.push({ ...(written ? unknownIdentity(written) : openGap(reason)), reason, lies: where });
    };
    const attempt = (work: () => void) => {
      try {
        work();
      } catch (error) {
        if (error instanceof MissingKey) throw missingKey(error);
        if (!(error instanceof TemplateError)) throw error;
        unrendered(error.message, error instanceof UnknownCondition ? lies : undefined);
      }
    };
    attempt(() => {
      const template = parseTemplate(source);
      for (const input of inputs)
        attempt(() => {
          const documents = tryParseYaml(executeTemplate(template, input, budget));
          if (documents) documents.filter(isKubeObject).forEach(keep);
          else unrendered('its output is not YAML', lies);
        });
    });
  }

  function keep(object: KubeObject): void {
    if (at(object.metadata.annotations, `${OPERATOR_GROUP}/reconcile`) === 'disabled') return;
    if (hasUnknownWiring(object)) {
      const reason = `its ${object.kind} ${object.metadata.name} cannot be rendered from the inputs in the checkout alone`;
      gaps.push({ ...unknownIdentity(object), reason, lies });
    } else if (!objects.has(idOfObject(object))) objects.set(idOfObject(object), { object, origin });
  }

  for (const step of [fields(set.spec), ...records(at(set.spec, 'steps'))]) {
    for (const resource of records(step.resources))
      render(toYaml(resource), isKubeObject(resource) ? resource : undefined);
    if (step.resourcesTemplate) render(text(step.resourcesTemplate));
  }
  const known = identified([...objects.values()], set);
  return { objects: known.objects, gaps: [...gaps, ...known.gaps] };
}

/** A version or a label that is not known leaves an object's place in the graph as it is. */
function hasUnknownWiring(object: KubeObject): boolean {
  const { apiVersion, kind, metadata } = object;
  const { path, sourceRef, chartRef, chart, dependsOn, targetNamespace } = isFluxKind(refOf(object))
    ? fields(object.spec)
    : fields({});
  const wiring = [path, sourceRef, chartRef, at(chart, 'spec', 'sourceRef'), dependsOn, targetNamespace];
  return JSON.stringify([apiVersion, kind, metadata.namespace, metadata.name, wiring]).includes(UNKNOWN_TEXT);
}

const missingKey = ({ key }: MissingKey) =>
  new BuildFailure({
    reason: `its template reads ${key}, which one of its inputs does not have`,
    advice: `Give every input ${key}, or read it with get or hasKey, which allow for its absence.`,
  });
