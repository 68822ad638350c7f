import type { CanvasEdge } from '../scene/scene';
import type { Layout, Size } from './geometry';

/** Cards that are joined by edges. It holds all that their layout follows from. */
export interface Part {
  readonly cards: readonly (Size & { readonly id: string })[];
  readonly edges: readonly Pick<CanvasEdge, 'id' | 'from' | 'to'>[];
}

export type Engine = (part: Part) => Promise<Layout>;
