import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { VIEWS } from '../components/dashboard/view-state';
import { hasApiServer } from '../test/support/api-server';
import { ROOT, startHoldup } from '../test/support/holdup';
import { linksApi, PROXY_FLAGS } from '../test/support/links';
import { startRecordingProxy } from '../test/support/recording-proxy';
import {
  CART,
  CHECKOUT,
  MARKERS,
  ORDERS,
  PLATFORM_CAUSE,
  PLATFORM_GATE,
  tenantCluster,
} from '../test/support/tenant-cluster';
import { expect, test } from './fixtures';
import { startTenancy } from './tenancy';

test.skip(!hasApiServer(), 'needs kube-apiserver, etcd and flux');

const API = '/api/v1/clusters/test';
const SECRETS = [MARKERS.helmValue, MARKERS.variable, MARKERS.gitPassword];

type Audience = Awaited<ReturnType<typeof startRecordingProxy>>;

/** The address of every page and route handler in `app/`, as a pattern. */
const appRoutes = () =>
  readdirSync(path.join(ROOT, 'app'), { recursive: true, encoding: 'utf8' })
    .filter((file) => /(^|\/)(route\.ts|page\.tsx)$/.test(file))
    .map(
      (file) =>
        new RegExp(
          `^/${path
            .dirname(file)
            .replace(/^\.$/, '')
            .replace(/\[\w+\]/g, '[^/?]+')}(\\?|$)`,
        ),
    );

const around = (text: string, markers: readonly string[]) =>
  markers.flatMap((marker) => {
    const at = text.search(marker);
    return at < 0 ? [] : text.slice(Math.max(at - 80, 0), at + marker.length + 40);
  });

const sightings = (audience: Audience, markers: readonly string[]) =>
  audience.answers().flatMap(({ path, text }) => around(text, markers).map((words) => `${path}: ${words}`));

async function downloaded(page: Page, button: string | RegExp): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name: button }).click()]);
  return readFileSync(await file.path(), 'utf8');
}

/** A page is fetched both as a document and as an RSC payload. */
async function fetchEach({ url }: Audience, paths: readonly string[]): Promise<void> {
  for (const each of paths) {
    await (await fetch(url + each)).text();
    if (!each.startsWith('/api/')) await (await fetch(url + each, { headers: { rsc: '1' } })).text();
  }
}

async function revisionsSeenBy({ url }: Audience): Promise<string[]> {
  const { nodes } = await (await fetch(`${url}${API}/report`)).json();
  return [...new Set<string>(nodes.flatMap(({ revision }) => (revision?.includes('@sha1:') ? revision : [])))];
}

/** All that a signed-in viewer can ask for, of the present and of the past, also by naming what they may not see. */
async function askEverything(audience: Audience, past: string): Promise<void> {
  const ids = [
    CHECKOUT,
    ORDERS,
    CART,
    'GitRepository/shop/orders',
    'HelmChart/shop/shop-cart',
    PLATFORM_GATE,
    PLATFORM_CAUSE,
  ];
  const history = ['timeline', 'incidents', 'incidents?format=markdown', 'rollouts', 'flapping'];
  const { rollouts } = await (await fetch(`${audience.url}${API}/history/rollouts`)).json();
  const revisions = await revisionsSeenBy(audience);
  await fetchEach(audience, [
    ...['/', '/api/v1/clusters', '/api/v1/fleet', '/api/v1/links', '/api/v1/links/policy', '/metrics', '/healthz'],
    ...VIEWS.map((view) => `/clusters/test?view=${view}&node=${CHECKOUT}`),
    ...['report', 'causes', 'view'].flatMap((part) => [`${API}/${part}`, `${API}/${part}?at=${past}`]),
    ...ids.map((id) => `${API}/node?id=${id}`),
    ...revisions.map((revision) => `${API}/rollout?${new URLSearchParams({ revision })}`),
    ...history.map((part) => `${API}/history/${part}`),
    ...rollouts.map(({ revision, start }) => `${API}/history/waterfall?${new URLSearchParams({ revision, start })}`),
    ...['/embed', '/embed?namespace=shop', '/embed/view', '/embed/view?namespace=flux-system'],
  ]);
  await linksApi(audience).call('POST', '/preview', { cluster: 'test', mode: 'frozen', at: past });
}

test('no marker is in any byte sent to a tenant, an embed or a link', async ({ context, page, api }) => {
  const tenancy = await startTenancy(api);
  const holdup = await startHoldup([...tenancy.flags, ...PROXY_FLAGS]);
  const as = (user: string, groups: string) =>
    startRecordingProxy(holdup.port, { 'x-forwarded-user': user, 'x-forwarded-groups': groups });
  const [operator, tenant] = [await as('olivia', 'operators'), await as('tom', 'shop')];
  const [bearer, chainBearer] = [await startRecordingProxy(holdup.port), await startRecordingProxy(holdup.port)];

  try {
    const causesOf = async ({ url }: Audience) => (await fetch(`${url}${API}/causes`)).text();
    await expect.poll(() => causesOf(operator)).toContain(MARKERS.content);

    const shop = { namespaces: ['shop'] };
    const make = async (maker: Audience, request: object) => {
      const link = await linksApi(maker).make({ cluster: 'test', ...request });
      return { ...link, path: link.url.replace(maker.url, '') };
    };
    const pages = [];
    for (const mode of ['frozen', 'live'])
      pages.push(
        await make(tenant, { mode }),
        await make(tenant, { mode, nodes: [CHECKOUT] }),
        await make(operator, { mode, slice: shop }),
        await make(operator, { mode, nodes: [ORDERS, CART] }),
      );
    const embeds = [await make(tenant, { mode: 'embed' }), await make(operator, { mode: 'embed', slice: shop })];
    const chainEmbed = await make(operator, { mode: 'embed', slice: { ...shop, followChains: true } });
    const [revision] = await revisionsSeenBy(operator);
    const embedPaths = ({ token }) =>
      [
        `revision=${revision}`,
        '',
        'namespace=shop',
        'namespace=flux-system',
        'object=ks/checkout',
        'object=ks/configs',
        'selector=note',
      ].flatMap((query) => [
        `/embed?token=${token}&${query}`,
        `/share/embed?token=${token}&${query}`,
        `/share/${token}/view?${query}`,
        `/share/${token}/${query.startsWith('revision') ? 'rollout' : 'report'}?${query}`,
      ]);

    // Streams stay open while the platform recovers, so that their deltas are recorded too.
    const streams = pages
      .filter(({ mode }) => mode === 'live')
      .flatMap((link) => ['stream', 'compact/stream'].map((route) => `${bearer.url}${link.path}/${route}`));
    for (const url of [...streams, `${tenant.url}${API}/stream`]) void (await fetch(url)).text().catch(() => {});
    await page.goto(`${tenant.url}/clusters/test`);
    await expect(page.locator(`[data-node="${PLATFORM_GATE}"]`)).toBeVisible();
    const files = [];
    await page.getByRole('button', { name: 'Export' }).click();
    files.push(await downloaded(page, 'Download Mermaid'));
    await page.keyboard.press('Escape');
    await page.getByRole('button', { name: 'Share', exact: true }).click();
    await expect(page.getByRole('dialog')).toContainText('checkout');
    files.push(await downloaded(page, /^Download.* file$/));
    await page.keyboard.press('Escape');
    const visitor = await context.newPage();
    await visitor.goto(bearer.url + pages[2].path, { waitUntil: 'networkidle' });
    files.push(await downloaded(visitor, /^Download.* file$/));
    await visitor.close();

    const past = new Date().toISOString();
    const askAll = async () => {
      await Promise.all([askEverything(operator, past), askEverything(tenant, past)]);
      await fetchEach(bearer, [...pages.map((link) => link.path), ...embeds.flatMap(embedPaths)]);
      await fetchEach(chainBearer, embedPaths(chainEmbed));
    };
    await askAll();
    await api.load(tenantCluster('fixed'));
    await expect(page.locator(`[data-cause="${PLATFORM_GATE}"]`)).toBeHidden();
    await expect.poll(() => causesOf(operator)).not.toContain(PLATFORM_CAUSE);
    await askAll();
    await fetchEach(bearer, [(await make(tenant, { mode: 'frozen', at: past })).path]);
    await linksApi(tenant).revoke(pages[0].id);

    expect(sightings(tenant, Object.values(MARKERS))).toEqual([]);
    expect(sightings(bearer, Object.values(MARKERS))).toEqual([]);
    expect(files.flatMap((file) => around(file, Object.values(MARKERS)))).toEqual([]);
    expect(sightings(chainBearer, [MARKERS.content, ...SECRETS])).toEqual([]);
    expect(sightings(operator, SECRETS)).toEqual([]);
    expect(around(holdup.log(), SECRETS)).toEqual([]);

    // The test must be able to fail: the markers were there to be leaked, and every route did answer with data.
    for (const part of ['report?at=', 'node?', 'history/incidents', '/clusters/test?'])
      expect(sightings(operator, [MARKERS.name]).join('\n')).toContain(part);
    expect(sightings(tenant, ['text/x-component'])).not.toEqual([]);
    expect(sightings(chainBearer, [MARKERS.name])).not.toEqual([]);
    for (const file of files) expect(file).toContain('checkout');
    for (const audience of [tenant, bearer]) {
      expect(sightings(audience, ['event: delta'])).not.toEqual([]);
      expect(sightings(audience, ['\\*\\*\\*@git.example.com'])).not.toEqual([]);
    }
    const served = [...tenant.answers(), ...bearer.answers()].filter(({ status }) => status < 400);
    expect(appRoutes().filter((route) => !served.some(({ path }) => route.test(path)))).toEqual([]);
  } finally {
    for (const audience of [operator, tenant, bearer, chainBearer]) audience.stop();
    await holdup.stop();
    await tenancy.stop();
  }
});
