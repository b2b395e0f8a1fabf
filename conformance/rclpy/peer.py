"""An ordinary rclpy node, told what to do in rosbridge's words on standard input. It can be a robot or an agent."""

import itertools
import json
import os
import sys
import threading
import time
from array import array

import rclpy
from rclpy.action import ActionClient, ActionServer, CancelResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.executors import SingleThreadedExecutor
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from rclpy.task import Future
from rosidl_runtime_py import set_message_fields
from rosidl_runtime_py.utilities import get_action, get_message, get_service

rclpy.init(args=sys.argv)
node = rclpy.create_node(os.environ["PEER_NAME"])
executor = SingleThreadedExecutor()
executor.add_node(node)
group = ReentrantCallbackGroup()
printing = threading.Lock()
keys = itertools.count()
publishers, clients, pending, goals, servers = {}, {}, {}, {}, []


def say(**operation):
    with printing:
        print(json.dumps(operation), flush=True)


def plain(value):
    if hasattr(value, "get_fields_and_field_types"):
        return {name: plain(getattr(value, name)) for name in value.get_fields_and_field_types()}
    if isinstance(value, array) or hasattr(value, "tolist"):
        return value.tolist()
    return [plain(item) for item in value] if isinstance(value, list) else value


def built(kind, values):
    message = kind()
    set_message_fields(message, values)
    return message


def profile(qos):
    return QoSProfile(
        depth=10,
        reliability=ReliabilityPolicy.BEST_EFFORT if qos == "bestEffort" else ReliabilityPolicy.RELIABLE,
        durability=DurabilityPolicy.TRANSIENT_LOCAL if qos == "latched" else DurabilityPolicy.VOLATILE,
    )


def until(holds):
    deadline = time.monotonic() + 15
    while not holds() and time.monotonic() < deadline:
        time.sleep(0.01)


def advertise(topic, type, qos=None, waits=False):
    publishers[topic] = node.create_publisher(get_message(type), topic, profile(qos))
    if waits:
        until(lambda: publishers[topic].get_subscription_count() > 0)
        # The other end matches a moment later, and hears nothing best-effort until then.
        time.sleep(0.1)


def publish(topic, msg):
    publishers[topic].publish(built(publishers[topic].msg_type, msg))


def publish_bytes(topic, data):
    publishers[topic].publish(bytes(data))


def subscribe(topic, type, qos=None):
    node.create_subscription(
        get_message(type), topic, lambda message: say(op="publish", topic=topic, msg=plain(message)), profile(qos)
    )


def awaited():
    key = next(keys)
    pending[key] = Future(executor=executor)
    return key, pending[key]


def advertise_service(service, type):
    async def serve(request, response):
        key, future = awaited()
        say(op="call_service", id=key, service=service, args=plain(request))
        set_message_fields(response, await future)
        return response

    node.create_service(get_service(type), service, serve, callback_group=group)


def service_response(id, values):
    pending.pop(id).set_result(values)
    executor.wake()


def advertise_action(action, type, rejects=False, refusesCancels=False):
    kind = get_action(type)

    async def execute(goal):
        key, future = awaited()
        goals[key] = (goal, kind)
        say(op="send_action_goal", id=key, action=action, args=plain(goal.request))
        status, values = await future
        del goals[key]
        (goal.succeed if status == 4 else goal.canceled if goal.is_cancel_requested else goal.abort)()
        return built(kind.Result, values)

    def cancel(goal):
        if refusesCancels:
            return CancelResponse.REJECT
        for key, (each, _) in list(goals.items()):
            if each is goal:
                say(op="cancel_action_goal", id=key)
        return CancelResponse.ACCEPT

    admit = rclpy.action.GoalResponse.REJECT if rejects else rclpy.action.GoalResponse.ACCEPT
    callbacks = {"goal_callback": lambda _: admit, "cancel_callback": cancel, "callback_group": group}
    servers.append(ActionServer(node, kind, action, execute, **callbacks))


def action_feedback(id, values):
    goal, kind = goals.get(id, (None, None))
    if goal:
        goal.publish_feedback(built(kind.Feedback, values))


def action_result(id, status, values):
    service_response(id, (status, values))


def call_service(id, service, type, args):
    kind = get_service(type)
    client = clients.get(service) or clients.setdefault(service, node.create_client(kind, service))
    until(client.service_is_ready)
    answered = lambda future: say(op="service_response", id=id, result=True, values=plain(future.result()))
    client.call_async(built(kind.Request, args)).add_done_callback(answered)


def send_action_goal(id, action, action_type, args, feedback):
    kind = get_action(action_type)
    client = clients.get(action) or clients.setdefault(action, ActionClient(node, kind, action))
    until(client.server_is_ready)
    heard = lambda message: say(op="action_feedback", id=id, values=plain(message.feedback))
    sent = client.send_goal_async(built(kind.Goal, args), heard if feedback else None)
    until(sent.done)
    goals[id] = sent.result()
    ended = lambda done: say(op="action_result", id=id, status=done.result().status, values=plain(done.result().result))
    goals[id].get_result_async().add_done_callback(ended)


def cancel_action_goal(id, action):
    goals[id].cancel_goal_async()


def list_graph(id):
    names = lambda pairs: [name for name, _ in pairs]
    values = {"topics": names(node.get_topic_names_and_types()), "services": names(node.get_service_names_and_types())}
    say(op="service_response", id=id, result=True, values=values)


def spin():
    while not leaving.is_set():
        executor.spin_once(0.02)


leaving = threading.Event()
spinner = threading.Thread(target=spin, daemon=True)
spinner.start()
say(op="ready")
for line in sys.stdin:
    operation = json.loads(line)
    globals()[operation.pop("op")](**operation)
# Taking leave of DDS tells the others at once, where a kill would tell them only when its lease ran out.
leaving.set()
spinner.join()
for client in clients.values():
    if isinstance(client, ActionClient):
        client.destroy()
for server in servers:
    server.destroy()
node.destroy_node()
rclpy.shutdown()
