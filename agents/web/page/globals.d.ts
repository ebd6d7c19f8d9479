/** What guidart passes to the script. */
declare const settings: {
  /** In milliseconds from the epoch. */
  date: number;
  /** Whether `crypto` is to be as predictable as `Math.random`. */
  seedsCrypto: boolean;
  /** The ports of the servers that guidart has started. */
  ownPorts: number[];
  /** The writes that may be sent to any other server. */
  allowedWrites: string[];
};
