import { setTimeout as sleep } from 'node:timers/promises';
import type { Report } from '@/lib/report/report';
import { followCluster } from '../support/cluster-report';
import { until } from '../support/until';
import { failedRuns, fluxIsAtWork } from './checks';
import type { LiveCluster } from './cluster/live-cluster';
import { ANSWERS_TO_CATCH_UP, type Answer, type Marks } from './judge';
import type { Step, Story } from './story';

/** Longer than the retry intervals of the stories. */
const IDLE_MS = 8000;
/** A command may uncover the next thing to do, as a corrected workload leaves a release that has given up. */
const ROUNDS_OF_ADVICE = 3;

/** They need a kubelet or a terminal, or they never end. */
const CANNOT_RUN = /\b(logs|edit|exec|rollout status)\b|--watch/;
const ONLY_LOOKS = /^(kubectl|flux) (get|describe|events|auth can-i|check|tree|trace)\b/;

const commandsOf = (report: Report | undefined) =>
  (report?.causes ?? [])
    .filter(({ outlook }) => outlook !== 'self-heals')
    .flatMap(({ parts }) => parts.fix.flatMap(({ command }) => command ?? []))
    .filter((command) => !CANNOT_RUN.test(command));

async function perform(cluster: LiveCluster, steps: readonly Step[] = []) {
  for (const step of steps) {
    if ('commit' in step) await cluster.commit(step.commit);
    else if ('run' in step) await cluster.run(step.run);
    else if ('images' in step) cluster.setFates(step.images);
    else if ('until' in step) await cluster.until('the story can go on', step.until);
    else await sleep(step.seconds * 1000);
  }
}

/** Waits until Flux has done what it can by itself: all is healthy, nothing is at work, or it only fails again. */
async function rest(cluster: LiveCluster) {
  const failures = new Set(failedRuns(cluster.objects));
  // A run that began before the repair may still fail.
  const tooMany = failures.size + 2;
  let lastAtWork = Date.now();
  await cluster.until('Flux rests', (objects) => {
    if (fluxIsAtWork(objects)) lastAtWork = Date.now();
    for (const run of failedRuns(objects)) failures.add(run);
    return cluster.isHealthy() || Date.now() > lastAtWork + IDLE_MS || failures.size >= tooMany;
  });
}

/** Repairs the fault as a person would who trusts Holdup. Returns what went wrong with its commands. */
async function followAdvice(cluster: LiveCluster, repair: readonly Step[] = [], report: () => Report | undefined) {
  const failures: string[] = [];
  const tried: string[] = [];
  async function run(commands: readonly string[]) {
    for (const command of new Set(commands)) {
      tried.push(command);
      await cluster.run(command).catch((error: Error) => failures.push(`a printed command failed: ${error.message}`));
    }
  }

  let commands = commandsOf(report());
  await run(commands.filter((command) => ONLY_LOOKS.test(command)));
  await perform(cluster, repair);
  if (repair.length) await rest(cluster);
  for (let round = 0; round < ROUNDS_OF_ADVICE; round++) {
    const changes = commands.filter((command) => !ONLY_LOOKS.test(command) && !tried.includes(command));
    await run(changes);
    if (changes.length) await rest(cluster);
    if (cluster.isHealthy()) return failures;
    commands = commandsOf(report());
  }
  return [...failures, `the cluster did not recover after: ${tried.join('; ') || 'no command'}`];
}

/** Plays a story to its end beside a running Holdup, whether or not Holdup is right. */
export async function play(cluster: LiveCluster, { flags, start, work, fault }: Story) {
  await cluster.installFlux(flags);
  const { session } = await followCluster({ kubeconfig: cluster.kubeconfig, timing: undefined });
  const answers: Answer[] = [];
  function listen() {
    const report = session.report();
    if (report) answers.push({ at: Date.now(), report });
  }
  const marks: Marks = { start: Date.now(), end: Infinity };
  const events = cluster.record();
  session.subscribe(listen);
  const ticker = setInterval(listen, 1000);
  const untilHealthy = () => cluster.until('the cluster is healthy', cluster.isHealthy);
  let failures: string[] = [];

  try {
    for (const steps of [start, work]) {
      await perform(cluster, steps);
      await untilHealthy();
    }
    if (fault) {
      marks.injected = Date.now();
      await perform(cluster, fault.inject);
      marks.shown = Date.now();
      const enough = answers.length + ANSWERS_TO_CATCH_UP + 4;
      await Promise.all([perform(cluster, fault.meanwhile), sleep((ANSWERS_TO_CATCH_UP + 2) * 1000)]);
      await until('Holdup has had its time', () => answers.length >= enough);
      marks.repairing = Date.now();
      failures = await followAdvice(cluster, fault.repair, () => session.report());
      if (!cluster.isHealthy()) await perform(cluster, fault.fallback);
      await untilHealthy();
    }
    marks.end = Date.now();
    await sleep(3000);
  } finally {
    clearInterval(ticker);
  }
  return { answers, failures, recording: { marks, kinds: cluster.kinds, events } };
}
