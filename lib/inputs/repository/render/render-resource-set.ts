import { OPERATOR_GROUP } from '@/lib/flux/groups';
import { at, fields, type Fields, isFields, list, records, text } from '@/lib/kube/fields';
import { isKubeObject, type KubeObject } from '@/lib/kube/object';
import { idOfObject } from '@/lib/kube/ref';
import { tryParseYaml } from '../../dump/parse-yaml';
import { type Gap, openGap, type Output, type Rendered } from '../output';
import { identified, unknownIdentity } from './identified';

const INPUT = /<<-?\s*inputs((?:\.\w+)+)\s*(?:\|\s*(quote|int|bool)\s*)?-?>>/g;
const ACTION = /<<(?!:)/;

/** Fills in templates that only read `spec.inputs`. One that does more, or reads a provider, is a gap. */
export function renderResourceSet({ object: set, origin }: Rendered): Output {
  const spec = fields(set.spec);
  const gaps: Gap[] = [];
  const permuted = at(spec.inputStrategy, 'name') === 'Permute';
  const written = permuted ? [] : records(spec.inputs);
  // An empty input leaves every template unfilled, which stands for the inputs that are not known.
  const inputs = written.length && !list(spec.inputsFrom).length ? written : [...written, {}];
  const objects = new Map<string, Rendered>();

  for (const step of [spec, ...records(spec.steps)]) {
    for (const input of inputs) {
      const template = fill(text(step.resourcesTemplate), input);
      const documents = ACTION.test(template) ? undefined : tryParseYaml(template);
      if (!documents) gaps.push(openGap('its resourcesTemplate takes more than the inputs in the checkout to render'));
      const resources = records(step.resources).map((resource) => fillAll(resource, input));
      for (const object of [...resources, ...(documents ?? [])].filter(isKubeObject)) {
        if (ACTION.test(JSON.stringify(object))) gaps.push(templateGap(object));
        else if (
          at(object.metadata.annotations, `${OPERATOR_GROUP}/reconcile`) !== 'disabled' &&
          !objects.has(idOfObject(object))
        )
          objects.set(idOfObject(object), { object, origin });
      }
    }
  }
  const known = identified([...objects.values()], set);
  return { objects: known.objects, gaps: [...gaps, ...known.gaps] };
}

const templateGap = (object: KubeObject): Gap => ({
  ...unknownIdentity(object),
  reason: `its ${object.kind} ${object.metadata.name} takes more than the inputs in the checkout to render`,
});

const fill = (template: string, input: Fields): string =>
  template.replace(INPUT, (action, path: string, filter?: string) => {
    const value = at(input, ...path.slice(1).split('.'));
    if (value == null || typeof value === 'object') return action;
    return filter === 'quote' ? JSON.stringify(String(value)) : String(value);
  });

function fillAll(value: unknown, input: Fields): unknown {
  if (Array.isArray(value)) return value.map((item) => fillAll(item, input));
  if (isFields(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [fill(key, input), fillAll(item, input)]));
  if (typeof value !== 'string' || !ACTION.test(value)) return value;
  const filled = fill(value, input);
  // The operator fills in YAML text, so a value that is one action is read as YAML afterwards.
  return value.replace(INPUT, '') === '' && !ACTION.test(filled) ? (tryParseYaml(filled)?.[0] ?? filled) : filled;
}
