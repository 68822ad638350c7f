import { UserError } from '@/lib/common/user-error';
import { createAnalyser } from '@/lib/engine/analyser';
import { checkoutSide } from '@/lib/inputs/repository/checkout-side';
import type { ClusterInCheckout } from '@/lib/inputs/repository/open-repository';
import { type ClusterPair, readBothSides } from '@/lib/inputs/repository/read-both-sides';
import { clusterRunning } from '@/lib/inputs/repository/with-repository';
import type { SourceValues } from '@/lib/inputs/source-settings';
import type { ComparedCluster, Comparison } from '@/lib/render/diff/comparison';
import { compareCheckouts, NO_CLUSTER } from '@/lib/report/diff/compare-checkouts';
import { heldUpIn } from '@/lib/report/diff/held-up';
import { keepToNamespaces } from '@/lib/report/diff/keep-to-namespaces';
import { extentRead } from '@/lib/report/extent-read';
import type { Reading } from '../command';
import { readOutcomes, wasRead } from '../outcomes';
import { readEach } from '../read';
import type { Terminal } from '../terminal';

/** Compares the work tree with a commit and, where the flags name clusters, says what is stopped in them. */
export async function compareWithBase(values: SourceValues, ref: string, terminal: Terminal): Promise<Comparison> {
  if (!values.repo) throw new UserError('--base names a commit of a checkout, so it needs --repo.');
  if (values.demo) throw new UserError('--demo and --repo cannot be used together.');
  const analyse = await createAnalyser(values);
  const { commit, pairs } = await readBothSides(values, ref);
  for (const note of new Set(pairs.flatMap(({ head }) => head?.notes ?? []))) terminal.warn(note);
  const { running, isAllRead } = await readRunning(values, pairs, terminal);

  const sideOf = (cluster?: ClusterInCheckout) =>
    cluster ? checkoutSide(cluster, analyse(cluster.observation).report) : NO_CLUSTER;
  const clusters = pairs.map((pair): ComparedCluster => {
    const head = sideOf(pair.head);
    const change = compareCheckouts(sideOf(pair.base), head);
    const read = extentRead(head.report);
    const live = running.filter((each) => each.pair === pair);
    const heldUp = live.flatMap(({ name, report }) =>
      heldUpIn(report, change).map((held) =>
        live.length > 1 ? { ...held, message: `in ${name}, ${held.message}` } : held,
      ),
    );
    return {
      name: pair.name,
      ...(!(pair.base && pair.head) && { only: pair.base ? 'base' : 'head' }),
      ...keepToNamespaces({ ...change, heldUp }, values.namespace),
      read,
      couldNotTell: read?.enough === false || !isAllRead,
    };
  });
  return { base: commit, clusters };
}

/** Each cluster or dump that the flags name, with the cluster of the checkout that it runs. */
async function readRunning(values: SourceValues, pairs: readonly ClusterPair[], terminal: Terminal) {
  const { from, kubeconfig, context, allContexts } = values;
  if (!from.length && !kubeconfig && !context.length && !allContexts) return { running: [], isAllRead: true };
  const outcomes = await readOutcomes({
    terminal,
    readEach: () => readEach({ ...values, repo: undefined, path: undefined }, terminal),
  });
  const entries = pairs.map(({ base, head }) => (base ?? head)?.observation);
  const running = outcomes.filter(wasRead).flatMap((reading): (Reading & { pair: ClusterPair })[] => {
    const pair = pairs[clusterRunning(reading.observation, entries)];
    if (!pair)
      terminal.warn(`Holdup cannot tell which folder of the checkout ${reading.name} runs. Name it with --path.`);
    if (reading.report.blindSpots.length) terminal.warn(`Some Flux kinds could not be read in ${reading.name}.`);
    return pair ? [{ ...reading, pair }] : [];
  });
  return { running, isAllRead: running.filter(({ report }) => !report.blindSpots.length).length === outcomes.length };
}
