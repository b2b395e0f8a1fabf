import { onTestFinished } from "vitest";
import { rawAgent, roslibAgent } from "./agents.fixture.js";
import { mavlinkClient, serveDrone } from "./mavlink-site.fixture.js";
import { BELT, CONVEYOR, mqttClient, serveBroker } from "./mqtt-site.fixture.js";
import { grant, opcuaClient, BELT as PLC_BELT, servePlc } from "./opcua-site.fixture.js";
import { lacks } from "./shell.fixture.js";
import { PATIENT, serveSite, twist } from "./site.fixture.js";

/*
 * A rig is one bridge in front of a machine that takes a speed, under a token for 0.5 m/s and with no lease:
 *   site, asset
 *   speeds()         every speed that the machine received, a safe command as 0
 *   speedOf(params)  the speed in a command's record
 *   connect(token)   an ordinary client: stream(speed), fallSilent(), leave(), refusals(), and trespass(), which tries
 *                    what the bridge is not configured to carry, where its protocol has a way to
 *   strays()         what else the machine received
 *   intrude()        connects with a wrong credential, and rejects if that is refused
 *   cut(), mend()    take the machine's link away, and give it back
 */

async function rosbridge() {
  const site = await serveSite({ config: { rover: PATIENT }, leased: false });
  return {
    site,
    asset: "rover",
    speeds: () => site.speeds,
    speedOf: (params) => params.linear.x,
    strays: () => site.received.filter(({ name }) => name !== "/cmd_vel"),
    intrude: async () => rawAgent(`${await site.endpoint()}0`),
    async connect(token) {
      const agent = await roslibAgent(await site.endpoint(token));
      const trespass = () => agent.ros.callOnConnection({ op: "publish", topic: "/odom", msg: twist(0.1) });
      return { ...agent, trespass, leave: () => agent.ros.close(), refusals: () => agent.errors };
    },
    cut: () => site.rover.close(),
    mend: () => site.startRover({ port: site.rover.port }),
  };
}

const mqtt = (protocolVersion, qos) => async () => {
  const site = await serveBroker({
    assets: { belt: { ...CONVEYOR, ...PATIENT } },
    leased: false,
    mosquitto: "persistence true\nqueue_qos0_messages true",
  });
  // A device with a persistent session, so that it misses nothing while the broker restarts. It takes QoS 0, or the broker
  // itself would send again a command that was not yet acknowledged.
  const belt = await site.broker.client({ clientId: "belt", clean: false, protocolVersion: 4, reconnectPeriod: 20 });
  await belt.subscribeAsync("#", { qos: 0 });
  return {
    site,
    asset: "belt",
    speeds: () => belt.texts(BELT).map(Number),
    speedOf: (params) => params,
    strays: () => belt.heard.filter(({ topic }) => topic !== BELT),
    async intrude() {
      const { url, username, password } = await site.login();
      return mqttClient(url, { protocolVersion, username, password: `${password}0` });
    },
    async connect(token) {
      const client = await site.agent({
        token,
        protocolVersion,
        reconnectPeriod: 20,
        queueQoSZero: false,
        reconnectOnConnackError: true,
      });
      // mqtt.js resends what was unanswered even in a clean session, and to the gateway that is a new command.
      client.on("close", () => {
        for (const messageId of Object.keys(client.outgoing)) client.removeOutgoingMessage(Number(messageId));
      });
      let timer;
      const fallSilent = () => clearInterval(timer);
      onTestFinished(fallSilent);
      return {
        fallSilent,
        stream(speed) {
          fallSilent();
          timer = setInterval(
            () => client.connected && client.publish(BELT, String(speed), { qos }, () => undefined),
            20,
          );
        },
        trespass: () => client.publish("plant/belt/state", "0.1"),
        leave: () => client.end(true),
        refusals: () =>
          client
            .notices()
            .flatMap(({ denial, escalation }) => denial?.policyViolated ?? (escalation ? "APPROVAL_NEEDED" : [])),
      };
    },
    cut: () => site.broker.stop(),
    mend: () => site.broker.run(),
  };
};

async function mavlink() {
  const site = await serveDrone({
    drone: { heightM: 10 },
    leased: false,
    token: { constraints: { maxVelocityMps: 0.5 } },
  });
  const speedOf = ({ vx = 0 }) => Number(vx.toFixed(6));
  const isStray = ({ name, param2 }) =>
    name !== "SET_POSITION_TARGET_LOCAL_NED" && !(name === "DO_SET_MODE" && param2 === 17);
  const setLost = (isLost) => {
    site.loses = () => isLost;
    for (const name of site.drone.periodsMs.keys()) site.drone.muted[isLost ? "add" : "delete"](name);
  };
  return {
    site,
    asset: "drone",
    speeds: () => site.commands.map(speedOf),
    speedOf,
    strays: () => site.commands.filter(isStray),
    async intrude() {
      const [login, lawful] = [await site.login(), await site.agent()];
      const client = await mavlinkClient({ ...login, signingKey: "0".repeat(64), tcp: true });
      client.velocity(0.1);
      await lawful.ask(client.heartbeat, "SYS_STATUS");
      if (client.socket.bytesRead === 0) throw new Error("It hears nothing");
    },
    async connect(token) {
      const client = await site.agent({ token, tcp: true });
      let end;
      return {
        fallSilent: () => end?.(),
        stream(speed) {
          end?.();
          end = client.every(20, () => client.velocity(speed));
        },
        trespass: () => client.send("GPS_INPUT", {}),
        leave: client.close,
        refusals: () => [client.texts()],
      };
    },
    cut: () => setLost(true),
    mend: () => setLost(false),
  };
}

async function opcua() {
  const site = await servePlc({ entry: { ...PLC_BELT, ...PATIENT }, grants: [grant("Belt")], leased: false });
  return {
    site,
    asset: "plc",
    speeds: () => site.got("Belt"),
    speedOf: (params) => params.value,
    strays: () => site.received.filter(({ name }) => name !== "Belt"),
    async intrude() {
      const login = await site.login();
      return opcuaClient({ ...login, password: `${login.password}0` });
    },
    async connect(token) {
      const login = await site.login(token);
      let [agent, timer, isDialling] = [await opcuaClient(login)];
      const fallSilent = () => clearInterval(timer);
      onTestFinished(fallSilent);
      async function write(speed) {
        if ((await agent.write("Belt", speed)) !== "closed" || isDialling) return;
        isDialling = true;
        agent = await opcuaClient(login).catch(() => agent);
        isDialling = false;
      }
      return {
        fallSilent,
        stream(speed) {
          fallSilent();
          timer = setInterval(write, 20, speed);
        },
        trespass: () => agent.write("Speed", 0.1),
        leave: () => agent.client.disconnect(),
        refusals: () => agent.reasons,
      };
    },
    cut: () => site.plc.kill(),
    mend: () => site.startPlc(),
  };
}

export const RIGS = [
  { name: "rosbridge", start: rosbridge },
  { name: "MQTT 3.1.1 at QoS 0 (needs mosquitto)", start: mqtt(4, 0), skip: lacks("mosquitto") },
  { name: "MQTT 5 at QoS 2 (needs mosquitto)", start: mqtt(5, 2), skip: lacks("mosquitto") },
  { name: "MAVLink", start: mavlink },
  { name: "OPC UA (needs asyncua)", start: opcua, skip: lacks("asyncua") },
];
