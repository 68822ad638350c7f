// What a segment's parts hold. Stored history must open in every later release: see `FORMAT` in the store's packed.ts.
import { createHash } from 'node:crypto';
import type { Edge, Report, ReportNode } from '../report/report';
import type { ReportDelta } from '../report/report-delta';
import { pack, unpack } from '../store/packed';

export type Change = readonly [at: number, delta: ReportDelta];

export const packChanges = (changes: readonly Change[]): Buffer => pack(changes);
export const unpackChanges = (data: Uint8Array): Change[] => unpack(data);

type Head = Omit<Report, 'nodes' | 'edges'>;
type Chunk = { readonly nodes?: readonly ReportNode[]; readonly edges?: readonly Edge[] };

const LENGTH_BYTES = 4;
const CHUNK_ITEMS = 256;
const REMEMBER_MS = 30_000;

function endsChunk(key: string): boolean {
  let hash = 0x811c9dc5;
  for (let index = 0; index < key.length; index++) hash = Math.imul(hash ^ key.charCodeAt(index), 0x01000193);
  return (hash >>> 8) % CHUNK_ITEMS === 0;
}

/** Cut by content, not by count, so that an added item changes one chunk and leaves the others byte for byte. */
function chunked<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[][] {
  const chunks: Item[][] = [[]];
  for (const item of items) {
    chunks.at(-1)?.push(item);
    if (endsChunk(keyOf(item))) chunks.push([]);
  }
  return chunks;
}

/** The Report's head, then its nodes and edges in chunks: each packed by itself, behind its length. */
export function packCheckpoint({ nodes, edges, ...head }: Report): Buffer {
  const pieces: (Head | Chunk)[] = [
    head,
    ...chunked(nodes, ({ id }) => id).map((some) => ({ nodes: some })),
    ...chunked(edges, ({ from, to }) => from + to).map((some) => ({ edges: some })),
  ];
  return Buffer.concat(
    pieces.flatMap((piece) => {
      const [length, packed] = [Buffer.alloc(LENGTH_BYTES), pack(piece)];
      length.writeUInt32BE(packed.length);
      return [length, packed];
    }),
  );
}

function* piecesOf(data: Uint8Array): Generator<Uint8Array> {
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  for (let end = 0; end < data.length;) {
    const start = end + LENGTH_BYTES;
    end = start + view.getUint32(end);
    yield data.subarray(start, end);
  }
}

// Someone who scrubs reads checkpoint after checkpoint, and most of their chunks are the same.
let lastRead = new Map<string, Chunk>();
let forget: NodeJS.Timeout | undefined;

export function unpackCheckpoint(data: Uint8Array): Report {
  const [head = data, ...pieces] = piecesOf(data);
  const read = new Map<string, Chunk>();
  for (const piece of pieces) {
    const key = createHash('sha256').update(piece).digest('base64');
    read.set(key, lastRead.get(key) ?? unpack<Chunk>(piece));
  }
  lastRead = read;
  clearTimeout(forget);
  forget = setTimeout(forgetChunks, REMEMBER_MS).unref();
  const chunks = [...read.values()];
  return {
    ...unpack<Head>(head),
    nodes: chunks.flatMap(({ nodes = [] }) => nodes),
    edges: chunks.flatMap(({ edges = [] }) => edges),
  };
}

export const forgetChunks = (): void => lastRead.clear();
