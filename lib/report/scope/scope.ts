import type { NodeId } from '../../kube/ref';
import type { NodeDetail } from '../node-detail';
import type { Report } from '../report';
import { detailForBearer, reportForBearer } from './bearer';
import { fenceVisibility } from './fence';
import { focusVisibility } from './focus';
import { project } from './project';
import { projectDetail } from './project-detail';
import { rightsVisibility, type Rights } from './rights';
import type { Visibility } from './visibility';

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
function narrow(report: Report, { rights, slices }: Scope): { report: Report; visibilities: Visibility[] } {
  const visibilities: Visibility[] = [];
  const keep = (visibility: Visibility | undefined) => {
    if (!visibility) return;
    visibilities.push(visibility);
    report = project(report, visibility);
  };
  if (rights !== 'all') keep(rightsVisibility(report, rights));
  for (const slice of slices) {
    keep(fenceVisibility(report, slice));
    keep(focusVisibility(report, slice));
  }
  return { report, visibilities };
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
  for (const visibility of narrow(report, within).visibilities) narrowed &&= projectDetail(narrowed, visibility);
  return narrowed && within.bearer ? detailForBearer(narrowed) : narrowed;
}
