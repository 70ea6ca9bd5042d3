import { parentPort } from 'node:worker_threads';
import { pdfTextOf } from '../pdf.ts';

parentPort?.on('message', async (base64: string) => {
  parentPort?.postMessage(await pdfTextOf(Buffer.from(base64, 'base64')));
});
