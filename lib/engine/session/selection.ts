import type { NodeId } from '@/lib/kube/ref';

export const SELECTION_MS = 60_000;
// Each selected node costs watches, so the oldest gives way.
const MOST_SELECTED = 50;

/** The nodes that someone has open in the inspector. */
export class Selection {
  private readonly expiries = new Map<NodeId, NodeJS.Timeout>();

  constructor(private readonly onExpiry: () => void) {}

  /** Selects a node or renews its selection. Returns whether it is new. */
  add(id: NodeId): boolean {
    const renewed = this.remove(id);
    const expire = () => {
      this.remove(id);
      this.onExpiry();
    };
    this.expiries.set(id, setTimeout(expire, SELECTION_MS).unref());
    for (const oldest of this.ids().slice(0, -MOST_SELECTED)) this.remove(oldest);
    return !renewed;
  }

  ids(): NodeId[] {
    return [...this.expiries.keys()];
  }

  private remove(id: NodeId): boolean {
    clearTimeout(this.expiries.get(id));
    return this.expiries.delete(id);
  }
}
