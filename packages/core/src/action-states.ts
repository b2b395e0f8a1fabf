export const ACTION_STATES = [
  "IDLE",
  "PENDING",
  "POLICY_EVAL",
  "ESCALATING",
  "PLANNING",
  "OBSERVING",
  "PREPARING",
  "ACTING",
  "COMMITTING",
  "COMPLETED",
  "FAILED",
  "ROLLEDBACK",
] as const;
export type ActionState = (typeof ACTION_STATES)[number];

export type ActionEvent =
  | "receive"
  | "identify"
  | "deny"
  | "escalate"
  | "allow"
  | "observe"
  | "prepare"
  | "act"
  | "finish"
  | "abort"
  | "commit"
  | "estop";

const UNDER_WAY = { finish: "COMMITTING", abort: "ROLLEDBACK", estop: "ROLLEDBACK" } as const;

/** The one table of the action DFA. A state with no way out is terminal. */
export const TRANSITIONS: Readonly<Record<ActionState, Partial<Record<ActionEvent, ActionState>>>> = {
  IDLE: { receive: "PENDING", estop: "ROLLEDBACK" },
  PENDING: { identify: "POLICY_EVAL", deny: "FAILED", estop: "ROLLEDBACK" },
  POLICY_EVAL: { allow: "PLANNING", escalate: "ESCALATING", deny: "FAILED", estop: "ROLLEDBACK" },
  ESCALATING: { allow: "PLANNING", deny: "FAILED", estop: "ROLLEDBACK" },
  PLANNING: { observe: "OBSERVING", prepare: "PREPARING", act: "ACTING", estop: "ROLLEDBACK" },
  OBSERVING: UNDER_WAY,
  PREPARING: UNDER_WAY,
  ACTING: UNDER_WAY,
  COMMITTING: { commit: "COMPLETED", estop: "ROLLEDBACK" },
  COMPLETED: {},
  FAILED: {},
  ROLLEDBACK: {},
};

/** An event that the table does not list leaves the state as it is, so a late outcome cannot undo an e-stop. */
export function advance(state: ActionState, ...events: ActionEvent[]): ActionState {
  let reached = state;
  for (const event of events) reached = TRANSITIONS[reached][event] ?? reached;
  return reached;
}

export function isTerminal(state: ActionState): boolean {
  return TRANSITIONS[state].estop === undefined;
}
