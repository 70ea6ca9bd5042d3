import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { PdfText } from '../../core/sources/trace.ts';

const DEADLINE_MS = 60_000;
const MAX_HEAP_MB = 1024;

/** Reads one PDF at a time on another thread, which starts with the first. No PDF can then stall or crash the calls. */
export class PdfReader {
  private worker?: Worker;

  async read(base64: string, signal: AbortSignal): Promise<PdfText> {
    const deadline = AbortSignal.timeout(DEADLINE_MS);
    this.worker ??= new Worker(new URL('./pdf-worker.js', import.meta.url), {
      resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB },
      // Standard output is for the results alone.
      stdout: true,
    }).on('error', () => this.close());
    this.worker.postMessage(base64);
    try {
      return (await once(this.worker, 'message', { signal: AbortSignal.any([signal, deadline]) }))[0];
    } catch (error) {
      this.close();
      const why = deadline.aborted ? `It took over ${DEADLINE_MS / 1000} seconds.` : (error as Error).message;
      return { error: `The PDF could not be read. ${why}` };
    }
  }

  close(): void {
    void this.worker?.terminate();
    this.worker = undefined;
  }
}
