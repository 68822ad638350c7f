import { clean } from '@/lib/common/clean-text';

const CLEAR_LINE = '\r\x1b[K';

type Stream = Pick<NodeJS.WriteStream, 'isTTY' | 'columns'> & { write(text: string): unknown };

/** One line that counts the builds, on a terminal only. */
export class Progress {
  private started = 0;
  private finished = 0;
  private shown: boolean;

  constructor(private readonly stream: Stream = process.stderr) {
    this.shown = stream.isTTY && process.env.TERM !== 'dumb';
  }

  during<T>(path: string, work: Promise<T>): Promise<T> {
    this.started++;
    if (this.started === this.finished + 1) this.show(path);
    return work.finally(() => {
      this.finished++;
      this.show(path);
    });
  }

  end(): void {
    if (this.shown) this.stream.write(CLEAR_LINE);
    this.shown = false;
  }

  private show(path: string): void {
    const line = `Built ${this.finished} of ${this.started} paths: ${clean(path).replace(/\s/g, ' ')}`;
    if (this.shown) this.stream.write(CLEAR_LINE + line.slice(0, (this.stream.columns || 80) - 1));
  }
}
