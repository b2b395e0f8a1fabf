/**
 * The same command, in a network namespace that has only loopback.
 * @param {string[]} command
 */
export function inPrivateNetwork(command) {
  const setUp = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up multicast on && exec "$@"';
  return ["unshare", "--map-root-user", "--net", "sh", "-c", setUp, "sh", ...command];
}
