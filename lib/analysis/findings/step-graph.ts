const END = -1;

/** Which numbered step waits for which. It is rebuilt for every analysis, so it is kept in flat arrays of linked lists. */
export class StepGraph {
  private readonly firstBefore: Int32Array;
  private readonly firstAfter: Int32Array;
  /** Four numbers an edge: the earlier step, the later one's next edge, the later step, the earlier one's next edge. */
  private readonly edges: Int32Array;
  private used = 0;
  /** Those that wait for something. */
  private readonly waiting: number[] = [];

  constructor(
    private readonly size: number,
    mostEdges: number,
  ) {
    this.edges = new Int32Array(mostEdges * 4);
    this.firstBefore = new Int32Array(size).fill(END);
    this.firstAfter = new Int32Array(size).fill(END);
  }

  add(later: number, earlier: number): void {
    const at = this.used;
    if (this.firstBefore[later] === END) this.waiting.push(later);
    this.edges[at] = earlier;
    this.edges[at + 1] = this.firstBefore[later] ?? END;
    this.edges[at + 2] = later;
    this.edges[at + 3] = this.firstAfter[earlier] ?? END;
    this.used += 4;
    this.firstBefore[later] = at;
    this.firstAfter[earlier] = at + 2;
  }

  before(step: number): number[] {
    return this.follow(this.firstBefore[step] ?? END);
  }

  after(step: number): number[] {
    return this.follow(this.firstAfter[step] ?? END);
  }

  /** The steps that can never be taken: those in a loop, and those behind one. Usually there are none. */
  stepsNearLoops(): number[] {
    const { edges } = this;
    const waitingFor = new Int32Array(this.size);
    const count = (step: number, by: number) => (waitingFor[step] = (waitingFor[step] ?? 0) + by);
    for (let at = 2; at < this.used; at += 4) count(edges[at] ?? 0, 1);
    const first = new Set<number>();
    for (let at = 0; at < this.used; at += 4) if (waitingFor[edges[at] ?? 0] === 0) first.add(edges[at] ?? 0);
    const free = [...first];
    for (const step of free) {
      for (let at = this.firstAfter[step] ?? END; at !== END; at = edges[at + 1] ?? END) {
        if (count(edges[at] ?? 0, -1) === 0) free.push(edges[at] ?? 0);
      }
    }
    return this.waiting.filter((step) => waitingFor[step] !== 0);
  }

  private follow(first: number): number[] {
    const steps: number[] = [];
    for (let at = first; at !== END; at = this.edges[at + 1] ?? END) steps.push(this.edges[at] ?? 0);
    return steps;
  }
}
