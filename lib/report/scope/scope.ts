import type { NodeId } from '../../kube/ref';
import type { NodeDetail } from '../node-detail';
import type { Report } from '../report';
import { detailForBearer, reportForBearer } from './bearer';
import { fenceSight } from './fence';
import { focusSight } from './focus';
import { project } from './project';
import { projectDetail } from './project-detail';
import { rightsSight, type Rights } from './rights';
import type { Sight } from './sight';

/**
 * A part of a cluster that someone asked for. What it names must all hold; an empty list names nothing.
 * `namespaces`, `selector` and `object` are a fence, outside which nothing shows but names and states.
 * `nodes`, `kinds` and `states` pick nodes, which bring their chains along.
 */
export interface Slice {
  readonly namespaces?: readonly string[];
  /** A label selector, as kubectl takes it. */
  readonly selector?: string;
  /** One object, with what it applies. */
  readonly object?: NodeId;
  /** Follows blocking chains past the fence to their ends, where they would stop at the first node outside. */
  readonly followChains?: boolean;
  /** These nodes and what they wait for. */
  readonly nodes?: readonly NodeId[];
  readonly kinds?: readonly string[];
  readonly states?: readonly string[];
}

/** Why a viewer is shown nothing at all: they have no rights (403), or their rights could not be checked (503). */
export interface Refusal {
  readonly status: 403 | 503;
  readonly message: string;
  readonly hint?: string;
}

/** What one viewer may see of one cluster. */
export interface Scope {
  /** Equal for equal scopes. */
  readonly key: string;
  readonly rights: Rights | 'all';
  /** Each narrows what the one before it left. */
  readonly slices: readonly Slice[];
  readonly bearer?: true;
  /** Show this in place of the Report, which is empty and must not pass for a healthy one. */
  readonly refusal?: Refusal;
}

export function makeScope({ rights, slices = [], bearer, refusal }: Partial<Scope> & Pick<Scope, 'rights'>): Scope {
  const parts = { rights: refusal ? {} : rights, slices, ...(bearer && { bearer }), ...(refusal && { refusal }) };
  return { key: JSON.stringify(parts), ...parts };
}

export const EVERYTHING = makeScope({ rights: 'all' });

/** Each step sees only what the one before left, so a slice can neither widen a scope nor probe what lies outside. */
function narrow(report: Report, { rights, slices }: Scope): { report: Report; sights: Sight[] } {
  const sights: Sight[] = [];
  const keep = (sight: Sight | undefined) => {
    if (!sight) return;
    sights.push(sight);
    report = project(report, sight);
  };
  if (rights !== 'all') keep(rightsSight(report, rights));
  for (const slice of slices) {
    keep(fenceSight(report, slice));
    keep(focusSight(report, slice));
  }
  return { report, sights };
}

/** The one way from a cluster's Report to a viewer. What it leaves unchanged keeps its identity. */
export function scope(report: Report, within: Scope): Report {
  if (within.refusal)
    return {
      schemaVersion: 1,
      observedAt: report.observedAt,
      nodes: [],
      edges: [],
      causes: [],
      findings: [],
      blindSpots: [],
    };
  const narrowed = narrow(report, within).report;
  return within.bearer ? reportForBearer(narrowed) : narrowed;
}

/** Undefined for a node that the viewer may not know of. `report` is the one that `detail` belongs to. */
export function scopeDetail(detail: NodeDetail, report: Report, within: Scope): NodeDetail | undefined {
  let narrowed: NodeDetail | undefined = within.refusal ? undefined : detail;
  for (const sight of narrow(report, within).sights) narrowed &&= projectDetail(narrowed, sight);
  return narrowed && within.bearer ? detailForBearer(narrowed) : narrowed;
}
