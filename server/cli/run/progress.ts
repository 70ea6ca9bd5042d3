import type { Line } from '../../../core/cases/line.ts';
import { dollars } from '../../../core/reply/cost.ts';
import { formatNumber } from '../../../core/wording.ts';

type Terminal = { isTTY?: boolean; columns?: number; write(text: string): unknown };

const ERASE_LINE = '\r\x1b[K';

/** A line that is rewritten as results come in. A log gets none. */
export class RunProgress {
  private done = 0;
  private wrong = 0;
  private cost = 0;
  private isShown: boolean;

  constructor(
    private readonly run: { jobs: number; isSimulated: boolean },
    private readonly terminal: Terminal = process.stderr,
  ) {
    this.isShown = terminal.isTTY === true && process.env.TERM !== 'dumb';
    this.draw();
  }

  private draw(): void {
    if (!this.isShown) return;
    const { jobs, isSimulated } = this.run;
    const text = `${formatNumber(this.done)} of ${formatNumber(jobs)} done, ${formatNumber(this.wrong)} wrong, ${isSimulated ? 'simulated' : dollars(this.cost)}`;
    // A line that wraps cannot be erased.
    this.terminal.write(ERASE_LINE + text.slice(0, (this.terminal.columns || 80) - 1));
  }

  add({ verdict, result }: Line): void {
    this.done++;
    if (verdict === 'wrong') this.wrong++;
    this.cost += result.cost;
    this.draw();
  }

  /** Makes way for other output, which may go to the same terminal. */
  above(print: () => void): void {
    if (this.isShown) this.terminal.write(ERASE_LINE);
    print();
    this.draw();
  }

  close(): void {
    if (this.isShown) this.terminal.write(ERASE_LINE);
    this.isShown = false;
  }
}
