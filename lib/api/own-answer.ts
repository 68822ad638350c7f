/** On every response of Holdup. */
export const OWN_ANSWER_HEADER = 'x-holdup';

/** An ingress answers 404 while it has no route to Holdup, which is an outage and no refusal. */
export const isLostOnTheWay = ({ status, headers }: Response): boolean =>
  status === 404 && !headers.has(OWN_ANSWER_HEADER);
