/** A stretch of time in which one replica watched one cluster without a break. Times are milliseconds since the epoch. */
export interface SegmentRow {
  cluster: string;
  started_at: number;
  /** The last moment known to be covered. What lies between it and the next segment is a gap. */
  ended_at: number;
  /** Of its checkpoint and changes together. */
  bytes: number;
}

/** Part 0 of a segment is its checkpoint, and each later one a batch of changes. */
export interface PartRow {
  cluster: string;
  segment: number;
  part: number;
  first_at: number;
  data: Uint8Array;
}

export interface HistoryTables {
  history_segments: SegmentRow;
  history_parts: PartRow;
  /** Worked out from a closed segment's parts, and again when `version` is not the current one. */
  history_digests: { cluster: string; segment: number; version: number; bytes: number; data: Uint8Array };
  /** Which replica writes a cluster's history. */
  history_leases: { cluster: string; holder: string; expires_at: number };
}
