import { constants, crc32, deflateRawSync } from 'node:zlib';

/** A part of a response's body, encoded once however many responses it goes into. */
export class Piece {
  readonly plain: Uint8Array;
  private compressed?: Buffer;

  constructor(content: string | Uint8Array) {
    this.plain = typeof content === 'string' ? Buffer.from(content) : content;
  }

  /** Deflate blocks that refer to nothing before them, and so can be spliced into any gzip stream. */
  get deflated(): Buffer {
    return (this.compressed ??= deflateRawSync(this.plain, { level: 1, finishFlush: constants.Z_SYNC_FLUSH }));
  }
}

const GZIP_HEADER = Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff]);
const LAST_DEFLATE_BLOCK = Buffer.from([3, 0]);

/** Makes one body of pieces, as gzip or as they are. */
export class Splicer {
  private checksum = 0;
  private length = 0;

  constructor(
    private readonly gzip: boolean,
    private readonly send: (bytes: Uint8Array) => void,
  ) {
    if (gzip) send(GZIP_HEADER);
  }

  /** Returns the number of bytes sent. */
  add(piece: Piece): number {
    const bytes = this.gzip ? piece.deflated : piece.plain;
    this.send(bytes);
    if (this.gzip) this.checksum = crc32(piece.plain, this.checksum);
    this.length += piece.plain.length;
    return bytes.length;
  }

  end(): void {
    if (!this.gzip) return;
    const trailer = Buffer.alloc(8);
    trailer.writeUInt32LE(this.checksum, 0);
    trailer.writeUInt32LE(this.length % 2 ** 32, 4);
    this.send(Buffer.concat([LAST_DEFLATE_BLOCK, trailer]));
  }
}

/** The pieces as one whole body. */
export function joinPieces(pieces: Iterable<Piece>, gzip: boolean): Uint8Array<ArrayBuffer> {
  const parts: Uint8Array[] = [];
  const splicer = new Splicer(gzip, (bytes) => parts.push(bytes));
  for (const piece of pieces) splicer.add(piece);
  splicer.end();
  return Buffer.concat(parts);
}
