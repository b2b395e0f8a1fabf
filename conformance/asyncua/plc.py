"""A PLC on asyncua that obeys every write and call, and prints each. It runs the Python lines that it reads."""

import asyncio
import json
import logging
import sys
from datetime import UTC, datetime

from asyncua import Server, ua
from asyncua.common.structures104 import new_struct, new_struct_field
from asyncua.crypto.permission_rules import User, UserRole
from asyncua.server.internal_session import InternalSession

import repl

OPTIONS = json.loads(sys.argv[1])
T = ua.VariantType
VARIABLES = {
    "Speed": (0.0, T.Double), "Belt": (0.0, T.Double), "Temperature": (0.0, T.Float), "Count": (0, T.Int64),
    "Mode": ("off", T.String), "Pump": (False, T.Boolean), "Levels": ([0, 0, 0], T.Int16), "Secret": (42.0, T.Double),
    "X": (0, T.Int32), "Y": (0, T.Int32), "Press": (0.0, T.Double), "Heartbeat": (0, T.UInt16),
    "EStop": (False, T.Boolean), "Door": (False, T.Boolean), "Permit": (True, T.Boolean),
    "AtX": (1.0, T.Double), "AtY": (1.0, T.Double), "Note: a/b #1": ("", T.String),
}
READ_ONLY = {"EStop", "Door", "Permit", "AtX", "AtY"}
refused = set()
delays = {}


class Users:
    def get_user(self, _server, username=None, password=None, certificate=None):
        return User(role=UserRole.User) if (username, password) == ("sint", "plc-password") else None


def watch_writes():
    write = InternalSession.write

    async def watched(session, params):
        results = []
        for item in params.NodesToWrite if session.external else []:
            name, value = item.NodeId.Identifier, item.Value
            # As a Siemens S7 does.
            if value.SourceTimestamp or value.ServerTimestamp or name in refused:
                results.append(ua.StatusCode(ua.StatusCodes.BadWriteNotSupported))
                continue
            repl.say(name=name, value=value.Value.Value, ns=item.NodeId.NamespaceIndex, range=item.IndexRange,
                     attribute=item.AttributeId, type=value.Value.VariantType.name)
            await asyncio.sleep(delays.get(name, 0))
            item.Value = ua.DataValue(value.Value, SourceTimestamp=datetime.now(UTC))
            results += await write(session, ua.WriteParameters(NodesToWrite=[item]))
        return results if session.external else await write(session, params)

    InternalSession.write = watched


async def add_method(parent, ns, name, *inputs):
    async def method(parent_id, *arguments):
        repl.say(name=f"{parent_id.Identifier}.{name}", value=[each.Value for each in arguments])
        await asyncio.sleep(delays.get(name, 0))
        return [ua.Variant(2**40, T.Int64), ua.Variant(name)]

    arguments = [ua.Argument(Name=each, DataType=ua.NodeId(ua.ObjectIds.Double), ValueRank=-1) for each in inputs]
    return await parent.add_method(ua.NodeId(name, ns), f"{ns}:{name}", method, arguments, [T.Int64, T.String])


async def main():
    logging.disable(logging.CRITICAL)
    server = Server(user_manager=Users())
    await server.init()
    server.set_endpoint(f"opc.tcp://127.0.0.1:{OPTIONS['port']}")
    server.set_security_policy([ua.SecurityPolicyType.NoSecurity])
    if "pki" in OPTIONS:
        await server.set_application_uri("urn:test:peer")
        await server.load_certificate(f"{OPTIONS['pki']}/peer.pem")
        await server.load_private_key(f"{OPTIONS['pki']}/peer.key.pem")
        server.set_security_policy([ua.SecurityPolicyType.Basic256Sha256_SignAndEncrypt])
    InternalSession.max_connections = OPTIONS.get("maxSessions", 100) + InternalSession._current_connections
    nodes = {}
    # With `shifted`, another namespace with the same ids takes the index that the plant had.
    for uri in ["urn:test:other"] * OPTIONS.get("shifted", False) + ["urn:test:plant"]:
        ns = await server.register_namespace(uri)
        line = await server.nodes.objects.add_object(ua.NodeId("Line", ns), f"{ns}:Line")
        for name, (value, kind) in VARIABLES.items():
            nodes[name] = await line.add_variable(ua.NodeId(name, ns), ua.QualifiedName(name, ns), value, kind)
            await nodes[name].set_writable(name not in READ_ONLY)
    await nodes["Levels"].write_value_rank(1)
    await nodes["Speed"].add_property(ua.NodeId("Speed.Range", ns), "0:EURange", ua.Range(0.0, 1500.0))
    units = ua.EUInformation(DisplayName=ua.LocalizedText("m/s"))
    await nodes["Belt"].add_property(ua.NodeId("Belt.Units", ns), "0:EngineeringUnits", units)
    await new_struct(server, ns, "Recipe", [new_struct_field("Speed", T.Double), new_struct_field("Name", T.String)])
    await server.load_data_type_definitions()
    recipe = ua.Variant(ua.Recipe(Speed=1.0, Name="first"), T.ExtensionObject)
    nodes["Recipe"] = await line.add_variable(ua.NodeId("Recipe", ns), f"{ns}:Recipe", recipe, datatype=ua.Recipe.data_type)
    await nodes["Recipe"].set_writable()
    dose = await add_method(line, ns, "Dose", "litres")
    await add_method(line, ns, "Stop")
    recipes = [ua.Argument(Name="recipe", DataType=ua.Recipe.data_type, ValueRank=-1)]
    await line.add_method(ua.NodeId("Echo", ns), f"{ns}:Echo", lambda _parent, recipe: [recipe], recipes, recipes)
    other = await server.nodes.objects.add_object(ua.NodeId("Line2", ns), f"{ns}:Line2")
    await other.add_reference(dose, ua.ObjectIds.HasComponent)
    events = await server.get_event_generator(emitting_node=line)
    watch_writes()

    async def put(name, value, status="Good"):
        variant = ua.Variant(value, VARIABLES[name][1])
        await server.write_attribute_value(nodes[name].nodeid, ua.DataValue(variant, ua.StatusCode(getattr(ua.StatusCodes, status))))

    async with server:
        await server.historize_node_data_change([nodes["Speed"], nodes["Secret"]], count=100)
        before = InternalSession._current_connections
        await repl.serve({**globals(), **locals(), "sessions": lambda: InternalSession._current_connections - before})


asyncio.run(main())
