import { quote, say, type Sentence } from '../../../base/sentence';
import { isHelmRelease } from '../../../flux/kinds/helm-release';
import { quoted } from '../../../flux/messages/tidy';
import { at, text } from '../../../kube/fields';
import { kubectl } from '../../../kube/kubectl';
import type { Target } from '../../../kube/ref';
import { saysAttachedElsewhere, STORAGE_CLASS } from '../../../kube/storage';
import type { Evidence, FixStep } from '../../../report/report';
import { fullName, listed, shortName } from '../../../report/words';
import { explainMissing } from '../../causes/absent';
import { blockingEdgesTo, type ResolvedGraph, type ResolvedNode } from '../../graph/graph';
import type { IndexedObject } from '../../index/indexed-object';
import { nearMisses } from '../../index/near-misses';
import { evidence, type Explanation, NOTHING_TO_DO, paste, run } from '../../words/explanation';
import { resetSteps, soonestTimeout, waitersWords, warningsOf, whereDeclared } from '../../words/waiters';
import { unreadyPodsOf } from '../workloads';
import { type ClaimFault, classOf, schedulerMessage } from './claim-fault';

export const MESSAGES: Readonly<Record<ClaimFault['is'], string>> = {
  'class-missing': 'Its StorageClass does not exist',
  'no-default-class': 'Has no StorageClass',
  'no-volume': 'No volume fits it',
  'provisioner-fails': 'Provisioning fails',
  'provisioner-silent': 'Waits for its provisioner',
  'no-consumer': 'Waits for a Pod to use it',
  'consumer-unscheduled': 'Waits for its Pod to be scheduled',
  lost: 'Has lost its volume',
  'out-of-reach': 'Its Pod cannot reach its volume',
  'not-mounted': 'Its volume cannot be mounted',
};

const LIST_CLASSES = 'kubectl get storageclasses';
const NO_HELM_WAIT = 'spec:\n  install:\n    disableWait: true\n  upgrade:\n    disableWait: true';
const LIST_VOLUMES = 'kubectl get persistentvolumes';

const waitersOf = (node: ResolvedNode) => blockingEdgesTo(node).map(({ from }) => from);
const named = (target: Target) => fullName({ target });

/** The claim of a StatefulSet has no owner of its own. */
const whereClaimed = (node: ResolvedNode) =>
  whereDeclared([node, ...waitersOf(node).filter(({ flux }) => !flux)].find(({ owner }) => owner) ?? node);

function classesOnOffer(graph: ResolvedGraph, node: ResolvedNode): Evidence[] {
  const classes = graph.index.ofKind(STORAGE_CLASS).map(shortName);
  return classes.length ? [evidence('analysis', node, say`The cluster's StorageClasses: ${listed(classes, 6)}`)] : [];
}

function schedulersWords(graph: ResolvedGraph, node: ResolvedNode): Evidence[] {
  for (const waiter of waitersOf(node))
    for (const { object } of waiter.indexed ? unreadyPodsOf(graph, waiter.indexed) : []) {
      const message = schedulerMessage(object);
      if (message) return [evidence('pod', waiter, say`Pod ${quoted(waiter, `${object.metadata.name}: ${message}`)}`)];
    }
  return [];
}

interface Words {
  /** To follow the claim's name. */
  readonly fault: Sentence;
  /** The same while it may still be normal work. */
  readonly early?: Sentence;
  readonly fix: readonly FixStep[];
}

function wordsFor(graph: ResolvedGraph, node: ResolvedNode, claim: IndexedObject, { is, event }: ClaimFault): Words {
  const where = whereClaimed(node);
  const wanted = classOf(claim);
  const itsClass = wanted ? say`StorageClass ${quote(node.id, wanted.name)}` : say`its StorageClass`;
  const driver = text(graph.index.get(wanted?.id ?? '')?.object.provisioner);
  const provisioner = wanted && driver ? say`its provisioner, ${quote(wanted.id, driver)},` : say`its provisioner`;
  const look = (advice: Sentence) => run(advice, kubectl('describe', node.target), node);
  switch (is) {
    case 'class-missing': {
      const similar = wanted ? nearMisses(graph, wanted).map(({ target }) => named(target)) : [];
      return {
        fault: say`asks for ${itsClass}, which does not exist${similar.length ? say`; there is ${listed(similar)}` : ''}.`,
        early: say`asks for ${itsClass}, which does not exist yet.`,
        fix: [
          run(say`Create that class, or correct storageClassName${where}. To see the classes:`, LIST_CLASSES),
          run(
            say`A claim's StorageClass cannot be changed. If you correct the name and a StatefulSet created the claim, first delete the StatefulSet with --cascade=orphan, which keeps its Pods running. Then delete the unbound claim:`,
            kubectl('delete', node.target),
            node,
          ),
        ],
      };
    }
    case 'no-default-class':
      return {
        fault: say`has no storageClassName, and no default StorageClass was assigned to it.`,
        fix: [
          run(
            say`Mark a StorageClass as the default, or set storageClassName${where}. To see the classes:`,
            LIST_CLASSES,
          ),
        ],
      };
    case 'no-volume': {
      const volume = text(at(claim.object.spec, 'volumeName'));
      return {
        fault: volume
          ? say`is not bound to the PersistentVolume that it names, ${quote(node.id, volume)}.`
          : say`finds no PersistentVolume that fits it${wanted ? say` in ${itsClass}` : ''}.`,
        fix: [
          run(
            say`Provide a free volume of its class, size and access mode, or correct the claim${where}. To see the volumes:`,
            LIST_VOLUMES,
          ),
        ],
      };
    }
    case 'provisioner-fails':
      return {
        fault: say`gets no volume from ${itsClass}, because ${provisioner} fails.`,
        fix: [look(say`Fix the error that the provisioner reports, in the StorageClass or in the claim${where}:`)],
      };
    case 'provisioner-silent':
      return {
        fault: say`gets no volume from ${itsClass}, because ${provisioner} has not answered.`,
        early: say`waits for a volume from ${itsClass}.`,
        fix: [look(say`Check that the provisioner is installed and running, and read its log:`)],
      };
    case 'no-consumer':
      return {
        fault: say`is bound only once a Pod uses it, and Holdup sees none that does.`,
        fix: [
          {
            text: say`Apply the claim together with the workload that uses it, or stop health-checking it${where}. A StorageClass with volumeBindingMode: Immediate needs no Pod.`,
          },
          ...waitersOf(node)
            .filter(({ target }) => isHelmRelease(target))
            .map((release) =>
              paste(
                say`Helm cannot leave one object out of its wait. To turn off the whole wait of ${fullName(release)}:`,
                NO_HELM_WAIT,
                release,
              ),
            ),
        ],
      };
    case 'consumer-unscheduled':
      return {
        fault: say`is bound only once its Pod is scheduled, which has not happened.`,
        fix: [look(say`Find the Pod under "Used By", and see why it is not scheduled:`)],
      };
    case 'lost':
      return {
        fault: say`has lost its PersistentVolume.`,
        fix: [look(say`Restore the PersistentVolume under its old name, or restore the data into a new claim:`)],
      };
    case 'out-of-reach':
      return {
        fault: say`is bound to a volume that is not reachable from any node where its Pod can run.`,
        fix: [look(say`Let the Pod run in the zone or on the node of that volume, or move the data to a new claim:`)],
      };
    case 'not-mounted':
      return event && saysAttachedElsewhere(event)
        ? {
            fault: say`cannot be mounted, because its volume is still attached to another node.`,
            fix: [
              look(
                say`Find out which Pod still uses it. A Deployment with such a volume needs one replica and the strategy Recreate${where}:`,
              ),
            ],
          }
        : {
            fault: say`is bound, but its volume cannot be attached or mounted.`,
            fix: [look(say`Fix the error in its Pod's Event, in the storage system or its driver:`)],
          };
  }
}

export function explainClaim(
  graph: ResolvedGraph,
  node: ResolvedNode,
  claim: IndexedObject,
  found: ClaimFault,
): Explanation {
  const { fault, early = fault, fix } = wordsFor(graph, node, claim, found);
  const lacksClass = found.is === 'class-missing' || found.is === 'no-default-class';
  const facts = [
    ...warningsOf(graph, node, found.event?.about),
    ...(lacksClass ? classesOnOffer(graph, node) : []),
    ...schedulersWords(graph, node),
    ...waitersWords(node),
  ];
  if (node.state === 'failed')
    return {
      summary: say`${fullName(node)} ${fault}`,
      outlook: 'needs-action',
      evidence: facts,
      fix: [...fix, ...resetSteps(node)],
    };
  return {
    summary: say`${fullName(node)} ${early}`,
    outlook: 'self-heals',
    evidence: facts,
    fix:
      found.is === 'provisioner-silent'
        ? [NOTHING_TO_DO]
        : [{ text: say`This clears by itself if what it needs is still being created. If not:` }, ...fix],
    next: { event: 'timeout', at: soonestTimeout(node) },
  };
}

export function explainAbsentClaim(graph: ResolvedGraph, node: ResolvedNode): Explanation {
  const users = waitersOf(node).filter(({ flux }) => !flux);
  return explainMissing(graph, node, {
    summary: say`${fullName(node)} does not exist, and is needed by ${listed(users.map(fullName), 2)}.`,
    fix: [{ text: say`Create the claim, or correct claimName${whereClaimed(node)}.` }],
  });
}

export function explainAbsentClass(graph: ResolvedGraph, node: ResolvedNode): Explanation {
  const explanation = explainMissing(graph, node, {
    summary: say`${fullName(node)} does not exist, and is needed by ${listed(waitersOf(node).map(fullName), 2)}.`,
    fix: [
      run(say`Create that class, or correct storageClassName in the claims. To see the classes:`, LIST_CLASSES),
      {
        text: say`A claim's StorageClass cannot be changed. If you correct the name and a StatefulSet created the claims, first delete the StatefulSet with --cascade=orphan, which keeps its Pods running. Then delete the unbound claims.`,
      },
    ],
  });
  return { ...explanation, evidence: [...classesOnOffer(graph, node), ...(explanation.evidence ?? [])] };
}
