// As much of rclnodejs 2.2 as SINT uses. Its own declarations exist only where ROS is installed.

export interface FieldType {
  readonly isPrimitiveType: boolean;
  readonly pkgName: string | null;
  readonly type: string;
  readonly isArray: boolean;
  readonly arraySize: number | null;
  readonly isUpperBound: boolean;
  readonly stringUpperBound: number | null;
}

export interface MessageType {
  new (values?: unknown): object;
  readonly ROSMessageDef: { readonly fields: readonly { readonly name: string; readonly type: FieldType }[] };
}

/** A message's type has none of these, a service's the first two, and an action's the rest. */
export type InterfaceType = MessageType & Record<"Request" | "Response" | "Goal" | "Feedback" | "Result", MessageType>;

export interface Endpoint {
  readonly node_name: string;
  readonly node_namespace: string;
  readonly topic_type: string;
  readonly qos_profile: { readonly reliability: number; readonly durability: number };
}

export interface Publisher {
  readonly subscriptionCount: number;
  publish(message: unknown): void;
}

export interface ServiceClient {
  isServiceServerAvailable(): boolean;
  sendRequestAsync(request: unknown, options: { timeout: number }): Promise<unknown>;
}

type NamesAndTypes = readonly { readonly name: string; readonly types: readonly string[] }[];

export interface RosNode {
  createPublisher(type: MessageType, topic: string, options: { qos: object }): Publisher;
  createSubscription(
    type: MessageType,
    topic: string,
    options: { qos: object; isRaw?: boolean },
    hear: (message: unknown) => void,
  ): object;
  createClient(type: InterfaceType, service: string): ServiceClient;
  createService(
    type: InterfaceType,
    service: string,
    serve: (request: unknown, response: { send(values: unknown): void }) => void,
  ): object;
  destroyPublisher(publisher: Publisher): void;
  destroySubscription(subscription: object): void;
  getPublishersInfoByTopic(topic: string): readonly Endpoint[];
  getSubscriptionsInfoByTopic(topic: string): readonly Endpoint[];
  getTopicNamesAndTypes(): NamesAndTypes;
  getServiceNamesAndTypes(): NamesAndTypes;
  countSubscribers(topic: string): number;
  spin(timeoutMs: number): void;
}

export interface SentGoal {
  readonly accepted: boolean;
  readonly status: number;
  cancelGoal(): Promise<unknown>;
  getResult(): Promise<unknown>;
}

export interface ActionClient {
  isActionServerAvailable(): boolean;
  sendGoal(goal: unknown, feedback: (values: unknown) => void): Promise<SentGoal>;
}

export interface TakenGoal {
  readonly request: { toPlainObject(typedArrays: boolean): unknown };
  readonly isCancelRequested: boolean;
  publishFeedback(values: unknown): void;
  succeed(): void;
  canceled(): void;
  abort(): void;
}

export interface Rclnodejs {
  readonly Context: new (domain: bigint) => { readonly domainId: bigint | number };
  readonly Node: new (name: string, namespace: string, context: object, options: object) => RosNode;
  readonly QoS: new (history: number, depth: number, reliability: number, durability: number) => object;
  readonly ActionClient: new (node: RosNode, type: InterfaceType, name: string) => ActionClient;
  readonly ActionServer: new (
    node: RosNode,
    type: InterfaceType,
    name: string,
    execute: (goal: TakenGoal) => Promise<unknown>,
    admit: () => number,
    accepted: undefined,
    cancel: (goal: TakenGoal) => number,
  ) => object;
  readonly GoalResponse: { readonly ACCEPT: number; readonly REJECT: number };
  readonly CancelResponse: { readonly ACCEPT: number };
  init(context: object, argv: string[]): Promise<void>;
  removeSignalHandlers(): void;
  require(type: string): InterfaceType;
}
