import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { ROOT } from './holdup';
import { startDaemon } from './kube/daemon';

/** nginx with the shipped configuration, at `/holdup`. It uses the first replica for as long as that answers. */
export async function startNginx(port: number, replicaPorts: number[]) {
  const folder = mkdtempSync(path.join(tmpdir(), 'holdup-nginx-'));
  const servers = replicaPorts.map((each, index) => `server 127.0.0.1:${each}${index ? ' backup' : ''};`);
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`);
  // Under root nginx looks up the account that it was built for, and Debian has no group `nobody`.
  const user = process.getuid?.() === 0 ? 'user root;' : '';
  writeFileSync(
    path.join(folder, 'nginx.conf'),
    `${user} daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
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
  const listens = async () => (await fetch(`http://127.0.0.1:${port}/`)).status === 404;
  const nginx = await startDaemon('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], listens);
  return {
    async stop() {
      await nginx.kill();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
