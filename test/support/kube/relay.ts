import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { connect, createServer, type AddressInfo, type Server } from 'node:net';
import type { Duplex } from 'node:stream';

/** Joins sockets to one loopback port, whatever they ask for. */
function joinTo(port: number) {
  const pairs = new Set<[Duplex, Duplex]>();
  let silent = false;
  return {
    join(client: Duplex) {
      const pair: [Duplex, Duplex] = [client, connect(port, '127.0.0.1')];
      pairs.add(pair);
      for (const socket of pair) socket.on('error', () => {});
      if (!silent) client.pipe(pair[1]).pipe(client);
    },
    /** Stops forwarding, for good on the connections that are open now, and closes nothing. */
    fallSilent() {
      silent = true;
      for (const pair of pairs) pair.forEach((socket) => socket.unpipe());
    },
    recover: () => void (silent = false),
    cut() {
      for (const pair of pairs) pair.forEach((socket) => socket.destroy());
      pairs.clear();
    },
  };
}

async function listen(server: Server, joint: ReturnType<typeof joinTo>) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  function close() {
    server.close();
    joint.cut();
  }
  return { ...joint, port: (server.address() as AddressInfo).port, close };
}

/** A TCP proxy, as a load balancer in front of an API server is. */
export function startRelay(port: number) {
  const joint = joinTo(port);
  return listen(createServer(joint.join), joint);
}

/** An HTTP proxy that takes CONNECT. `asked` lists the hosts that were asked for. */
export async function startConnectProxy(port: number, password?: string) {
  const joint = joinTo(port);
  const asked: string[] = [];
  const server = createHttpServer().on('connect', (request, socket) => {
    asked.push(request.url ?? '');
    if (password && request.headers['proxy-authorization'] !== `Basic ${btoa(`holdup:${password}`)}`) {
      return void socket.on('error', () => {}).end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    }
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    joint.join(socket);
  });
  return { ...(await listen(server, joint)), asked };
}

/** A SOCKS5 proxy with no authentication. */
export async function startSocksProxy(port: number) {
  const joint = joinTo(port);
  const asked: string[] = [];
  const server = createServer((socket) => {
    socket.on('error', () => {});
    socket.once('data', () => {
      socket.write(Buffer.from([5, 0]));
      socket.once('data', (request) => {
        asked.push(request.subarray(5, -2).toString());
        socket.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
        joint.join(socket);
      });
    });
  });
  return { ...(await listen(server, joint)), asked };
}
