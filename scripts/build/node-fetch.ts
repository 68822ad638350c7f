// The Kubernetes client's `node-fetch` is 300 kB to parse at each start, and Node has the same built in.
export const { Headers } = globalThis;
export default globalThis.fetch;
