import { onOff } from '../common/setting';
import { UserError } from '../common/user-error';
import { orderOf } from '../report/order/order';
import { precedence } from '../report/order/precedence';
import { defineCommand } from './command';
import { resolveNode } from './resolve-node';
import { printOrder, printPrecedence } from './text/print-order';
import { whyIncomplete } from './why-incomplete';

export const orderCommand = defineCommand({
  usage: 'order [first] [second]',
  describe:
    'print the waves in which a fresh cluster would come up, or whether one object is guaranteed to come before another',
  settings: { json: { flag: '--json', describe: 'print the order, or the answer, as JSON', schema: onOff } },

  async run({ values, args, terminal, read }) {
    if (args.length === 1)
      throw new UserError('Name two objects, or none.', 'For example: holdup order ks/infra ks/apps');
    const { report } = await read({ beyondNamespaces: args.length > 0 });
    const unread = whyIncomplete(report);
    if (unread) terminal.warn(`The order is incomplete${unread}`);

    const [first, second] = args.map((typed) => resolveNode(report, typed, values.namespace).id);
    if (first && second) {
      if (first === second) throw new UserError(`Both names mean ${first}. Name two different objects.`);
      const answer = precedence(report, first, second);
      if (values.json) terminal.printJson({ first, second, ...answer });
      else printPrecedence(terminal, first, second, answer);
      return ['cycle', 'never'].includes(answer.install.answer) ? 1 : unread ? 2 : 0;
    }

    const order = orderOf(report);
    if (values.json) terminal.printJson(order);
    else printOrder(terminal, order);
    return order.cycles.length > 0 ? 1 : unread ? 2 : 0;
  },
});
