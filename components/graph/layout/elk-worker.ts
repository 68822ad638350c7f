// Inside a worker this script answers the messages of `elk-api` by itself.
import 'elkjs/lib/elk-worker.min.js';
