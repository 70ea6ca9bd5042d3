import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

const BYTES_A_MS = 10e6 / 8 / 1000;
const ROUND_TRIP_MS = 40;
const PACKET = 8192;

/** A loopback relay at 10 Mbit/s and 40 ms, shared by all its connections. The browser's own throttling misses workers. */
export async function slowLink(origin: string): Promise<{ url: string; received: () => number; close: () => void }> {
  const sockets = new Set<Socket>();
  const queues = new Map<Socket, Buffer[]>();
  let received = 0;
  let credit = 0;
  let last = performance.now();
  // Connections take turns, as they do on a real link.
  const pump = setInterval(() => {
    credit = queues.size === 0 ? 0 : credit + (performance.now() - last) * BYTES_A_MS;
    last = performance.now();
    for (const [client, queue] of queues) {
      if (credit <= 0) break;
      const packet = queue.shift() as Buffer;
      credit -= packet.length;
      received += packet.length;
      client.write(packet);
      queues.delete(client);
      if (queue.length > 0) queues.set(client, queue);
    }
  }, 1);
  const server = createServer((client) => {
    const upstream = connect(Number(new URL(origin).port), '127.0.0.1');
    for (const socket of [client, upstream]) sockets.add(socket.setNoDelay().on('error', () => {}));
    client.on('data', (data) => setTimeout(() => upstream.write(data), ROUND_TRIP_MS));
    upstream.on('data', (data: Buffer) => {
      const queue = queues.get(client) ?? [];
      for (let at = 0; at < data.length; at += PACKET) queue.push(data.subarray(at, at + PACKET));
      queues.set(client, queue);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    received: () => received,
    close() {
      clearInterval(pump);
      for (const socket of sockets) socket.destroy();
      server.close();
    },
  };
}
