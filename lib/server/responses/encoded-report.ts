import type { Report } from '@/lib/report/report';
import { Piece } from './splicer';
import { serialise, type Serialised } from './json-response';

/** A scoped Report with its encodings, each made when first asked for. */
export class Edition {
  private encoded: { report?: Serialised; causes?: Serialised; frame?: Piece } = {};

  constructor(readonly report: Report) {}

  get reportJson(): Serialised {
    return (this.encoded.report ??= serialise(this.report));
  }

  get causesJson(): Serialised {
    return (this.encoded.causes ??= serialise({ causes: this.report.causes }));
  }

  get reportFrame(): Piece {
    return (this.encoded.frame ??= new Piece(this.reportJson.bytes));
  }
}
