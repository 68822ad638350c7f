import { readFileSync, truncateSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { dump, load } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { idOfObject } from '@/lib/kube/ref';
import { folderOf, kustomization, manifest } from '@/test/support/checkout';
import { MAX_DUMP_BYTES } from './limits';
import { openDump } from './open-dump';

const clean = readFileSync(path.join(import.meta.dirname, '../../../test/cases/deep-chain/cluster.yaml'), 'utf8');
const { items } = load(clean);
const [early, late] = [items.slice(0, 4), items.slice(4)];
const listOf = (objects) => ({ apiVersion: 'v1', items: objects, kind: 'List', metadata: { resourceVersion: '' } });
const yaml = (value) => dump(value, { noRefs: true, seqNoIndent: true });
const json = (value) => `${JSON.stringify(value, null, 4)}\n`;
const windows = clean.replaceAll('\n', '\r\n');

const open = (content, options?) => openDump([path.join(folderOf({ 'dump.yaml': content }), 'dump.yaml')], options);
const read = async (content) => (await open(content)).observe();
const expected = () => read(clean);

describe('gives the same result as the clean file', () => {
  test.each(
    Object.entries({
      JSON: json(listOf(items)),
      'JSON on one line': JSON.stringify(listOf(items)),
      'a JSON array': json(items),
      'JSON lines': items.map((item) => JSON.stringify(item)).join('\n'),
      'a YAML array': yaml(items),
      'a List with indented items': dump(listOf(items), { noRefs: true }),
      'a List in flow style': `---\n${dump(listOf(items), { noRefs: true, flowLevel: 0, forceQuotes: true, quoteStyle: 'double' })}`,
      'a stream': items.map(yaml).join('---\n'),
      'a stream with comments and empty documents': `---\n---\n${items.map((item) => `--- # one\n# Source: a.yaml\n${yaml(item)}...\n`).join('')}`,
      'Lists appended to one another': yaml(listOf(early)) + yaml(listOf([])) + yaml(listOf(late)),
      'objects appended to one another': items.map(yaml).join(''),
      'JSON appended to JSON': json(listOf(early)).trim() + json(listOf(late)),
      'JSON appended to YAML': yaml(listOf(early)) + json(listOf(late)),
      'the same output twice': clean + clean,
      'a List inside a List': yaml(listOf([listOf(early), ...late])),
      gzip: gzipSync(clean),
      'gzip in two members': Buffer.concat([gzipSync(yaml(listOf(early))), gzipSync(yaml(listOf(late)))]),
      CRLF: windows,
      'a byte-order mark on each part': `\uFEFF${yaml(listOf(early))}\uFEFF${yaml(listOf(late))}`,
      'UTF-16 from PowerShell': Buffer.from(`\uFEFF${windows}`, 'utf16le'),
      'UTF-16, big-endian': Buffer.from(`\uFEFF${windows}`, 'utf16le').swap16(),
      'UTF-16 without a mark': Buffer.from(windows, 'utf16le'),
      'packed UTF-16': gzipSync(Buffer.from(`\uFEFF${windows}`, 'utf16le')),
      'a prompt above and below': `$ kubectl get ks -A -o yaml\n${clean}$ `,
      'a prompt in brackets': `[ops@bastion ~]$ kubectl get ks -A -o json\n${json(listOf(items))}[ops@bastion ~]$`,
      'a PowerShell prompt': `PS C:\\Users\\ops> kubectl get ks -A -o yaml\r\n${windows}`,
      'prompts between outputs': `ops@host:~$ kubectl\n${yaml(listOf(early))}ops@host:~$ kubectl\n${yaml(listOf(late))}`,
      'warnings above': `Warning: v1 Endpoints is deprecated: use EndpointSlice\nW0102 10:00:00.1 1 gcp.go:120] old\n${clean}`,
      'a warning in the middle': clean.replace('\n- apiVersion: kustomize', '\nWarning: v1beta2 is deprecated$&'),
      'a code fence': `Here it is:\n\n\`\`\`yaml\n${clean}\`\`\`\n`,
      colours: clean.replace(/^(\w+):/gm, '\x1b[96m$1\x1b[0m:'),
      'no-break spaces from a chat': clean.replaceAll(' ', '\u00a0'),
      'all of it indented': clean.replace(/^/gm, '    '),
    }),
  )('%s', async (_, content) => {
    const input = await open(content);
    expect(input.observe()).toEqual(await expected());
    expect(input.notes).toEqual([]);
  });

  test('a folder, with files of other tools in it', async () => {
    const folder = folderOf({
      'a.yaml': yaml(listOf(early)),
      'more/b.json.gz': gzipSync(json(listOf(late))),
      'notes.txt': 'kind: [',
      'values.yaml': 'replicas: 2\n',
    });
    const input = await openDump([folder]);
    expect(input.observe()).toEqual(await expected());
    expect(input.notes).toEqual([expect.stringMatching(/Skipped 1 file .*values.yaml/)]);
  });
});

test('anchors and merge keys reach across the items of a List', async () => {
  const { objects } = await read(`apiVersion: v1
kind: List
items:
- &first
  apiVersion: kustomize.toolkit.fluxcd.io/v1
  kind: Kustomization
  metadata: {name: a, namespace: x}
  spec: {path: ./a}
- <<: *first
  metadata: {name: b, namespace: x}
`);
  expect(objects.map((object) => [object.metadata.name, object.spec.path])).toEqual([
    ['a', './a'],
    ['b', './a'],
  ]);
});

test('manifests without a namespace are put in the one given', async () => {
  const input = await open([{ ...kustomization('apps', './apps'), metadata: { name: 'apps' } }], { namespace: 'team' });
  expect(input.observe().objects.map(idOfObject)).toEqual(['Kustomization/team/apps']);
});

test('of two copies the later version wins, whichever comes first', async () => {
  const version = (resourceVersion) => ({
    ...kustomization('a', `./${resourceVersion}`),
    metadata: { name: 'a', namespace: 'x', resourceVersion },
  });
  expect((await read([version('10'), version('9'), kustomization('x/a', './git')])).objects[0].spec.path).toBe('./10');
});

test('Secrets are dropped, and no message quotes one', async () => {
  const secret = yaml(manifest('v1', 'Secret', 'db', { stringData: { password: 'hunter2' } }));
  expect(await read(`${secret}---\n${clean}`)).toEqual(await expected());
  const error = await open(secret.replace('hunter2', 'hunter2: [')).catch((thrown) => thrown);
  expect(error.message).toMatch(/line 7: not valid YAML/);
  expect(error.message).not.toContain('hunter2');
});

test('a kind that kubectl was refused is forbidden, not absent', async () => {
  const refusal =
    'Error from server (Forbidden): buckets.source.toolkit.fluxcd.io is forbidden: User "a" cannot list resource "buckets" in API group "source.toolkit.fluxcd.io" at the cluster scope\n';
  const input = await open(clean + refusal);
  expect(input.observe().coverage.kinds.Bucket).toEqual({ status: 'forbidden' });
  expect(input.notes).toEqual([expect.stringContaining('may lack objects')]);
});

describe('is refused, with the cause', () => {
  const bomb = Array.from(
    { length: 30 },
    (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}, *a${level}]`,
  );
  const smallBomb = `a0: &a0 ${'x'.repeat(100)}\n${bomb.slice(0, 10).join('\n')}\n`;
  test.each([
    ['an empty file', '', /no Flux object.*no Kubernetes object/],
    ['an empty List', yaml(listOf([])), /no Flux object/],
    ['only other kinds', yaml(listOf(items.filter(({ kind }) => kind === 'Pod'))), /no Flux object.*other kinds/],
    ['a table', 'NAME   AGE   READY\napps   5d    True\n', /not what "-o yaml" or "-o json" prints/],
    [
      'a List without its end',
      clean.slice(0, clean.lastIndexOf('\n- ') + 1),
      /line \d+: the List has no "kind: List".*cut off/,
    ],
    ['a cut List before a whole one', clean.slice(0, clean.lastIndexOf('\n- ') + 1) + clean, /cut off/],
    [
      'a stream that ends inside a status',
      items
        .slice(0, 3)
        .map(yaml)
        .join('---\n')
        .replace(/(.*\nstatus:\n  conditions:\n).*/s, '$1'),
      /cut off/,
    ],
    ['cut JSON', json(listOf(items)).slice(0, 9000), /line \d+: the JSON has an unclosed.*cut off/],
    ['cut gzip', gzipSync(clean).subarray(0, 900), /gzip data ends early/],
    ['one page of a List', json({ ...listOf(items), metadata: { continue: 'abc' } }), /only one page/],
    ['a tab', `$ kubectl\n${clean.replace('  kind:', '\tkind:')}`, /dump.yaml, line 5: .*indented with a tab/],
    ['a stray line in an object', clean.replace('  kind:', 'More text\n  kind:'), /line [45]: not valid YAML/],
    ['an archive', Buffer.from('PK\x03\x04rest'), /archive/],
    ['binary data', Buffer.from([1, 2, 0, 3]), /binary/],
    ['deep JSON', `{"a":${'['.repeat(100_000)}`, /limit of 200 levels/],
    ['deep YAML', `a: ${'['.repeat(100_000)}`, /limit of 200 levels/],
    ['an alias bomb', `a0: &a0 x\n${bomb.join('\n')}\n`, /aliases expand past the limit/],
    ['many small alias bombs', Array(50).fill(smallBomb).join('---\n'), /aliases expand past the limit/],
    ['an alias to itself', 'a: &a\n  b: *a\n', /refers to the value that holds it/],
  ])('%s', async (_, content, message) => {
    await expect(open(content)).rejects.toThrow(message);
  });

  test('a file past the size limit', async () => {
    const file = path.join(folderOf({ 'big.yaml': '' }), 'big.yaml');
    truncateSync(file, MAX_DUMP_BYTES + 1);
    await expect(openDump([file])).rejects.toThrow(/limit of 400 MiB/);
  });

  test('gzip that unpacks past it', async () => {
    const member = gzipSync(Buffer.alloc(MAX_DUMP_BYTES / 100, 'a'));
    await expect(open(Buffer.concat(Array(101).fill(member)))).rejects.toThrow(/limit of 400 MiB/);
  });

  test('a file that is not there', async () => {
    await expect(openDump(['no/such.yaml'])).rejects.toThrow(
      'Cannot read no/such.yaml: there is no such file or folder.',
    );
  });

  test('a List that is cut anywhere before its last object ends', async () => {
    const forms = [clean.slice(0, clean.indexOf('\nkind: List')), json(listOf(items)).trim().slice(0, -1)];
    const cuts = fc.constantFrom(...forms).chain((form) => fc.nat(form.length).map((end) => form.slice(0, end)));
    await fc.assert(
      fc.asyncProperty(cuts, async (cut) => {
        await expect(open(cut)).rejects.toThrow(/^(Cannot read|There is no Flux object)/);
      }),
      { seed: 8, numRuns: 80 },
    );
  });
});

describe('the folder of a support bundle', () => {
  const bundle = {
    'version.yaml': { apiVersion: 'troubleshoot.sh/v1beta2', kind: 'SupportBundle', spec: { versionNumber: '0.1' } },
    'cluster-info/cluster_version.json': json({ info: { major: '1' } }),
    'cluster-resources/pods-errors.json': json(['pods is forbidden']),
    'cluster-resources/groups.json': json([{ name: 'kustomize.toolkit.fluxcd.io', versions: [] }]),
    'cluster-resources/early.json': json(listOf(early)),
    'cluster-resources/custom-resources/late.yaml': yaml(late),
  };

  test('is read, and the files that hold no objects are counted', async () => {
    const input = await openDump([folderOf(bundle)]);
    expect(input.observe().objects.map(idOfObject).sort()).toEqual((await expected()).objects.map(idOfObject).sort());
    expect(input.notes).toEqual([expect.stringMatching(/^Skipped 4 files that hold no objects/)]);
  });

  test.each([
    ['a List', json(listOf(early)).slice(0, 300)],
    ['a Flux object', 'apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\n'],
  ])('is still refused over %s that was cut off', async (_, content) => {
    await expect(openDump([folderOf({ ...bundle, 'cut.yaml': content })])).rejects.toThrow('cut.yaml');
  });
});
