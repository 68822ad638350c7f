import { at } from '../../kube/fields';
import { isFluxKind, isSecret, type GroupKind } from '../../flux/kinds';
import type { Ref, Target } from '../../kube/ref';
import { formatSelector, selectorOfSpec } from '../../kube/selector';
import { append, compareText } from '../../base/collections';
import type { Wants } from '../wants';
import type { Known } from '../index/indexed-object';

// Each costs a watch. In an outage of thousands of workloads the first few tell the story.
const MOST_POD_SELECTORS = 100;
const MOST_EVENT_SUBJECTS = 60;

const sorted = <T>(map: Map<string, T>) => [...map].sort(([a], [b]) => compareText(a, b)).map(([, value]) => value);

/** Collects `Wants`. Where there are too many, those asked for first are kept. */
export class WantList {
  private readonly kinds = new Map<string, (GroupKind & { namespaces: Set<string> })[]>();
  private readonly pods = new Map<string, Wants['pods'][number]>();
  private readonly events = new Map<string, Ref>();

  kind({ group, kind }: GroupKind, namespace: string): void {
    let entry = this.kinds.get(kind)?.find((each) => each.group === group);
    if (!entry) append(this.kinds, kind, (entry = { group, kind, namespaces: new Set() }));
    if (namespace) entry.namespaces.add(namespace);
  }

  podsOf({ target, object }: Known): void {
    if ((target.group !== 'apps' && target.group !== 'batch') || this.pods.size >= MOST_POD_SELECTORS) return;
    const selector = formatSelector(selectorOfSpec(at(object.spec, 'selector')));
    if (selector) this.pods.set(`${target.namespace} ${selector}`, { namespace: target.namespace, selector });
  }

  eventsOf({ id, group, kind, namespace, name }: Target): void {
    if (this.events.size < MOST_EVENT_SUBJECTS) this.events.set(id, { group, kind, namespace, name });
  }

  toWants(): Wants {
    const kinds = sorted(this.kinds)
      .flat()
      .filter((entry) => entry.kind && !isFluxKind(entry) && !isSecret(entry));
    return {
      kinds: kinds.map((entry) => ({ ...entry, namespaces: [...entry.namespaces].sort() })),
      pods: sorted(this.pods),
      events: sorted(this.events),
    };
  }
}
