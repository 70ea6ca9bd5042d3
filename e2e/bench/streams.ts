import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { setTimeout as pause } from 'node:timers/promises';
import { startFormwork } from '../support/formwork.ts';
import { startGoogle } from '../support/google.ts';
import type { Section } from './measure.ts';

const STREAMS = 200;
const EVENTS = 200;
const RUN = '/api/run?model=claude-sonnet-5-5&location=global';

const eventOf = (id: number, index: number): string => `data: ${`${id}:${index} `.repeat(60)}\n\n`;
const megabytesOf = (pid: number): number => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024;

export const streams: Section = async () => {
  const google = await startGoogle();
  const app = await startFormwork({ vertex: google });
  let peak = 0;
  const watch = setInterval(() => {
    peak = Math.max(peak, megabytesOf(app.pid));
  }, 200);
  try {
    google.onCall = async ({ body }, response) => {
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      for (let index = 0; index < EVENTS; index++) {
        response.write(eventOf(JSON.parse(String(body)).id, index));
        await pause(20);
      }
      response.end();
    };
    const isWhole = await Promise.all(
      Array.from({ length: STREAMS }, async (_, id) => {
        const text = await (
          await fetch(app.url + RUN, { method: 'POST', body: JSON.stringify({ id, stream: true }) })
        ).text();
        return text === Array.from({ length: EVENTS }, (__, index) => eventOf(id, index)).join('');
      }),
    );
    const [whole, together] = [isWhole.filter(Boolean).length, peak];

    // The upstream offers 512 MB to a reader that takes none of it.
    google.onCall = async (_call, response) => {
      const chunk = Buffer.alloc(2 ** 20, 'x');
      for (let sent = 0; sent < 512 && !response.destroyed; sent++)
        await new Promise((done) => response.write(chunk, done));
    };
    const before = megabytesOf(app.pid);
    const slow = request(app.url + RUN, { method: 'POST' })
      .on('error', () => {})
      .end('{"stream": true}');
    await once(slow, 'response');
    await pause(4000);
    const growth = Math.max(megabytesOf(app.pid) - before, 0);
    slow.destroy();
    return [
      {
        work: `Server memory, ${STREAMS} streams at once (${whole} whole)`,
        ours: together,
        unit: 'MB',
        target: 'all whole, under 250 MB',
        isMet: whole === STREAMS && together < 250,
      },
      {
        work: 'Server growth while a reader stalls',
        ours: growth,
        unit: 'MB',
        target: 'under 20 MB',
        isMet: growth < 20,
      },
    ];
  } finally {
    clearInterval(watch);
    await app.stop();
    await google.close();
  }
};
