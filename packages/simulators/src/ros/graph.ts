/** Those of action_msgs/GoalStatus. */
export const [EXECUTING, SUCCEEDED, CANCELED, ABORTED] = [2, 4, 5, 6];

/** A message as rosbridge writes it. A simulator takes whatever it is sent on trust. */
// biome-ignore lint/suspicious/noExplicitAny: its shape is that of a ROS type, which TypeScript does not know
export type Message = any;

export interface Goal {
  readonly args: Message;
  feedback(values: Message): void;
  end(status: number, values?: Message): void;
  /** Its server sets this, and ends the goal once the machine has stopped. */
  onCancel: () => void;
}

/** What a simulated robot needs of ROS. */
export interface RosGraph {
  /** Where it has a rosbridge. */
  readonly url: string;
  subscribe(topic: string, type: string, hear: (message: Message) => void): void;
  /** Returns how to publish. */
  advertise(topic: string, type: string, qos?: "latched" | "bestEffort"): (message: Message) => void;
  serve(service: string, type: string, answer: (request: Message) => Message | Promise<Message>): void;
  act(action: string, type: string, start: (goal: Goal) => void, how?: { refusesCancels?: boolean }): void;
  close(): Promise<void>;
}

export function headerAt(nowMs: number, frame: string): Message {
  return { stamp: { sec: Math.floor(nowMs / 1000), nanosec: Math.floor((nowMs % 1000) * 1e6) }, frame_id: frame };
}
