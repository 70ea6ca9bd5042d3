import { exampleBody } from '../../core/rules/example.ts';
import { startFormwork } from '../support/formwork.ts';
import { startGoogle } from '../support/google.ts';
import { interleave, type Section } from './measure.ts';

const body = JSON.stringify(exampleBody({ schema: { type: 'string' }, body: { stream: true } }));

const firstByte = (url: string) => async (): Promise<number> => {
  const start = performance.now();
  const response = await fetch(url, { method: 'POST', body });
  if (!response.ok || !response.body) throw new Error(`${url} answered ${response.status}.`);
  let time: number | undefined;
  for await (const _ of response.body) time ??= performance.now() - start;
  return time ?? Number.NaN;
};

export const relay: Section = async () => {
  const google = await startGoogle();
  const app = await startFormwork({ vertex: google });
  try {
    const [ours, time] = await interleave(
      200,
      firstByte(`${app.url}/api/run?model=claude-sonnet-5-5&location=global`),
      firstByte(`${google.origin}/model:streamRawPredict`),
    );
    return [
      {
        work: `First byte through the server (adds ${(ours - time).toFixed(2)} ms)`,
        ours,
        peer: { name: 'the upstream directly', time },
        target: 'adds under 5 ms',
        isMet: ours - time < 5,
      },
    ];
  } finally {
    await app.stop();
    await google.close();
  }
};
