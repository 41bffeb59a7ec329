/** The websocket close codes that either side sends or reads. */
export const CloseCode = {
  Normal: 1000,
  GoingAway: 1001,
  BadFraming: 1002,
  NoneGiven: 1005,
  /** Trying again would only be refused again. */
  Refused: 1008,
  TooLarge: 1009,
  InternalError: 1011,
  /** This side has given the connection up for lost. A player's seat is kept. */
  TimedOut: 4000,
  /** The world is on another node of a cluster. Seats and sessions have gone with it. */
  Moved: 4001,
} as const;
