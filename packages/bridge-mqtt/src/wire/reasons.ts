/** MQTT 5's reason codes, of 2.4. */
export const REASON = {
  success: 0x00,
  disconnectWithWill: 0x04,
  noSubscribers: 0x10,
  unspecified: 0x80,
  malformed: 0x81,
  protocolError: 0x82,
  unsupportedVersion: 0x84,
  badClientId: 0x85,
  badLogin: 0x86,
  notAuthorized: 0x87,
  unavailable: 0x88,
  shuttingDown: 0x8b,
  badAuthenticationMethod: 0x8c,
  keepAliveTimeout: 0x8d,
  takenOver: 0x8e,
  packetIdNotFound: 0x92,
  badTopicAlias: 0x94,
  tooLarge: 0x95,
  quotaExceeded: 0x97,
} as const;

/** 3.1.1's return codes of a CONNACK, as reason codes, by their value. */
export const RETURN_CODES: readonly number[] = [
  REASON.success,
  REASON.unsupportedVersion,
  REASON.badClientId,
  REASON.unavailable,
  REASON.badLogin,
  REASON.notAuthorized,
];

export function describeReason(code: number): string {
  const name = Object.entries(REASON).find(([, each]) => each === code)?.[0];
  const words = name?.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return `0x${code.toString(16)}${words ? `, ${words}` : ""}`;
}
