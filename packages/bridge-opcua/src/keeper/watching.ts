import { setTimeout as delay } from "node:timers/promises";
import { machineMs, Pulse } from "@sint/bridging";
import {
  AttributeIds,
  CreateMonitoredItemsRequest,
  type CreateMonitoredItemsResponse,
  CreateSubscriptionRequest,
  type CreateSubscriptionResponse,
  DataChangeNotification,
  DeleteSubscriptionsRequest,
  MonitoringMode,
  PublishRequest,
  type PublishResponse,
  type ReadResponse,
  StatusChangeNotification,
  TimestampsToReturn,
  VariableIds,
} from "node-opcua";
import type { FromKeeper, KeeperPlan } from "../messages.js";
import { readRequest, type Upstream } from "../stack/upstream.js";
import { stateOf } from "../stack/variants.js";

/** Small PLCs take no more in one request. */
const NODES_A_REQUEST = 100;
const FLAG_SAMPLING_MS = 10;
const FLAG_QUEUE = 16;
const RESUBSCRIBE_MS = 2000;

type Tell = (message: FromKeeper) => void;

/** Only a read can show that a value which has not changed is fresh. It shows that the link is alive, too. */
export async function poll(plc: Upstream, { polled }: KeeperPlan, tell: Tell): Promise<void> {
  const atMs = machineMs();
  // The null id is that of no node, so its value is bad.
  const nodeIds = [...polled.map((node) => plc.nodeIdOf(node) ?? 0), VariableIds.Server_ServerStatus_State];
  const values = [];
  for (let at = 0; at < nodeIds.length; at += NODES_A_REQUEST) {
    const some = nodeIds.slice(at, at + NODES_A_REQUEST);
    const response = await plc.ask<ReadResponse>(readRequest(some), Pulse.SILENCE_MS);
    const results = (response && "results" in response && response.results) || [];
    values.push(...some.map((_id, index) => (results[index] ? stateOf(results[index]) : null)));
  }
  if (plc.isOpen) tell({ type: "polled", values, atMs });
}

export async function keepPolling(plc: Upstream, plan: KeeperPlan, tell: Tell): Promise<void> {
  const periodMs = plan.polled.length > 0 ? plan.periodMs : Pulse.PERIOD_MS;
  for (let tookMs = 0; plc.isOpen; ) {
    await delay(Math.max(0, periodMs - tookMs));
    const startMs = performance.now();
    await poll(plc, plan, tell);
    tookMs = performance.now() - startMs;
  }
}

/** Catches a press of an e-stop that falls between two polls. A PLC that has no subscription to give is asked again. */
export async function keepSubscribed(plc: Upstream, plan: KeeperPlan, tell: Tell): Promise<void> {
  while (plc.isOpen && plan.flagCount > 0) {
    await subscribeToFlags(plc, plan, tell);
    await delay(RESUBSCRIBE_MS);
  }
}

/** Resolves when the subscription has failed. */
async function subscribeToFlags(plc: Upstream, { polled, flagCount, periodMs }: KeeperPlan, tell: Tell): Promise<void> {
  const created = await plc.ask<CreateSubscriptionResponse>(
    new CreateSubscriptionRequest({
      requestedPublishingInterval: periodMs / 2,
      requestedLifetimeCount: 1000,
      requestedMaxKeepAliveCount: 10,
      publishingEnabled: true,
    }),
  );
  if (!created || !("subscriptionId" in created)) return;
  const { subscriptionId } = created;
  const itemsToCreate = polled.slice(0, flagCount).map((node, clientHandle) => ({
    itemToMonitor: { nodeId: plc.nodeIdOf(node), attributeId: AttributeIds.Value },
    monitoringMode: MonitoringMode.Reporting,
    requestedParameters: {
      clientHandle,
      samplingInterval: FLAG_SAMPLING_MS,
      queueSize: FLAG_QUEUE,
      discardOldest: true,
    },
  }));
  const items = await plc.ask<CreateMonitoredItemsResponse>(
    new CreateMonitoredItemsRequest({ subscriptionId, timestampsToReturn: TimestampsToReturn.Neither, itemsToCreate }),
  );
  let isAlive = !!items && "results" in items && !!items.results?.some(({ statusCode }) => statusCode.isGood());
  for (let heard: number[] = []; isAlive; ) {
    const subscriptionAcknowledgements = heard.map((sequenceNumber) => ({ subscriptionId, sequenceNumber }));
    const response = await plc.ask<PublishResponse>(new PublishRequest({ subscriptionAcknowledgements }));
    const message = response && "notificationMessage" in response ? response.notificationMessage : undefined;
    isAlive = !!message && !message.notificationData?.some((data) => data instanceof StatusChangeNotification);
    heard = message?.notificationData?.length ? [message.sequenceNumber] : [];
    for (const data of message?.notificationData ?? []) {
      for (const { clientHandle, value } of (data instanceof DataChangeNotification && data.monitoredItems) || []) {
        const state = stateOf(value);
        if (state !== null) tell({ type: "flag", index: clientHandle, value: state });
      }
    }
  }
  await plc.ask(new DeleteSubscriptionsRequest({ subscriptionIds: [subscriptionId] }));
}
