import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { ROOT } from './holdup';
import { toolPath } from './tools';
import { until } from './until';

/** nginx with the shipped configuration, at `/holdup`. It uses the first replica for as long as that answers. */
export async function startNginx(port: number, replicaPorts: number[]) {
  const folder = mkdtempSync(path.join(tmpdir(), 'holdup-nginx-'));
  chmodSync(folder, 0o755);
  const servers = replicaPorts.map((each, index) => `server 127.0.0.1:${each}${index ? ' backup' : ''};`);
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`);
  writeFileSync(
    path.join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; error_log error.log; events {}
     http {
       access_log off; ${temporary.join(' ')}
       upstream holdup { ${servers.join(' ')} }
       server {
         listen 127.0.0.1:${port};
         include "${path.join(ROOT, 'deploy/nginx/holdup.conf')}";
         location / { return 404; }
       }
     }`,
  );
  const nginx = spawn(toolPath('nginx'), ['-p', folder, '-c', 'nginx.conf', '-e', 'error.log'], { stdio: 'ignore' });
  const exited = once(nginx, 'exit');
  await until('nginx listens', () => fetch(`http://127.0.0.1:${port}/`).then(({ status }) => status === 404));
  return {
    async stop() {
      nginx.kill('SIGKILL');
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
