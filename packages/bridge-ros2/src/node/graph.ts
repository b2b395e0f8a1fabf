import type { Endpoint, Publisher, RosNode } from "./rclnodejs.js";
import { TRANSIENT_LOCAL } from "./ros.js";

export function nodeOf({ node_namespace, node_name }: Endpoint): string {
  return `${node_namespace.replace(/\/$/, "")}/${node_name}`;
}

/** What rosapi would answer, from the node's own view of the graph. Undefined for a service that needs the real one. */
export function answerRosapi(
  node: RosNode,
  service: string,
  args: Record<string, string>,
  publisherOn: (topic: string) => Publisher | undefined,
): object | undefined {
  const { topic = "" } = args;
  switch (service) {
    case "/rosapi/topics": {
      const all = node.getTopicNamesAndTypes().filter(({ name }) => !name.includes("/_"));
      return { topics: all.map(({ name }) => name), types: all.map(({ types }) => types[0]) };
    }
    case "/rosapi/publishers":
      return { publishers: node.getPublishersInfoByTopic(topic).map(nodeOf) };
    case "/rosapi/subscribers": {
      // The graph also lists those whose type or QoS keeps them from hearing SINT.
      const listening = node.getSubscriptionsInfoByTopic(topic).filter(isListening);
      return { subscribers: publisherOn(topic)?.subscriptionCount === 0 ? [] : listening.map(nodeOf) };
    }
    case "/rosapi/topic_type": {
      const isMatched = (publisherOn(topic)?.subscriptionCount ?? 0) > 0;
      return { type: isMatched ? "" : (node.getSubscriptionsInfoByTopic(topic)[0]?.topic_type ?? "") };
    }
    case "/rosapi/service_type":
      return { type: serviceType(node, args.service as string) ?? "" };
  }
  return undefined;
}

function isListening({ qos_profile, node_name }: Endpoint): boolean {
  return qos_profile.durability !== TRANSIENT_LOCAL && !node_name.startsWith("sint_");
}

export function serviceType(node: RosNode, service: string): string | undefined {
  return node.getServiceNamesAndTypes().find(({ name }) => name === service)?.types[0];
}
