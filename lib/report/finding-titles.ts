/** What each code means, in a line. */
export const FINDING_TITLES = {
  cycle: 'Objects wait for each other in a cycle, so none can start',
  'dangling-dependency': 'A dependsOn entry names an object that does not exist',
  'vacuous-health-check': 'A health check passes without proving anything',
  'ignored-health-checks': 'healthChecks are ignored when wait: true is set',
  'ungated-dependency': 'A dependency is Ready before what it applies is healthy',
  'missing-crd': 'A kind is applied before its CRD is installed',
  'undeclared-dependency': 'An object needs something that it does not depend on',
  'order-bypassed': "A parent also applies a child's files, ahead of the child's dependsOn",
  'multiple-owners': 'One object is applied by two owners',
  'stale-source': 'Consumers stay Ready on the old artifact of a failing or suspended source',
  'unsubstituted-variable': 'A variable is defined only by a parent, and is not inherited',
  'build-failed': 'A path does not build',
  'removed-api': 'An API version is no longer served by current Flux',
};
