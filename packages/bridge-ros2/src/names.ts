/** The fully qualified name of a topic, a service or an action. */
export const NAME = /^(\/[A-Za-z_]\w*){1,32}$/;
export const TYPE = /^[a-z]\w*(\/(msg|srv|action))?\/[A-Z]\w*$/;

/** For each kind of interface: the folder of its types, and what a token calls its use. */
export const KINDS = {
  topics: { folder: "msg", action: "publish" },
  services: { folder: "srv", action: "call" },
  actions: { folder: "action", action: "send_goal" },
} as const;
export type Kind = keyof typeof KINDS;

/** Those of action_msgs/GoalStatus. From `succeeded` on they are terminal. */
export const GOAL = { unknown: 0, cancelling: 3, succeeded: 4, cancelled: 5, aborted: 6 } as const;

/** ROS 1 clients, and many ROS 2 ones, leave out the folder. */
export function fullType(type: string, kind: Kind = "topics"): string {
  return type.split("/").length === 3 ? type : type.replace("/", `/${KINDS[kind].folder}/`);
}

export function resourceOf(asset: string, name: string): string {
  return `ros2://${asset}${name}`;
}

export function nameOf(resource: string): string {
  return resource.slice(resource.indexOf("/", "ros2://".length));
}
