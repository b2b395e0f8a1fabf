import type { OPCUAServer, UAVariable } from "node-opcua";
import type { Received } from "./received.js";

const STEP_MS = 50;
const RPM_A_SECOND = 2000;

export interface MixerOptions {
  /** The folder of its certificate. */
  readonly pki: string;
  /** The only one that it lets in. */
  readonly login: { readonly username: string; readonly password: string };
  /** How many variables to add as `s=Tag0` and on, which `changeTags` sets. */
  readonly tags?: number;
  readonly onCommand?: (received: Received) => void;
}

/**
 * A mixer's PLC, as an OPC UA server on loopback: `s=Mixer.Speed` in, and `s=Mixer.ActualSpeed` out. It runs at whatever
 * speed it is told.
 */
export class SimulatedMixer {
  static readonly NAMESPACE = "urn:sint:demo";
  speedRpm = 0;
  actualRpm = 0;
  readonly #timer = setInterval(() => this.#step(), STEP_MS);

  private constructor(
    private readonly server: OPCUAServer,
    private readonly actual: UAVariable,
    private readonly tags: readonly UAVariable[],
  ) {}

  static async start({ pki, login, tags = 0, onCommand }: MixerOptions): Promise<SimulatedMixer> {
    const ua = await import("node-opcua");
    ua.setWarningLogger(() => undefined);
    const store = new ua.OPCUACertificateManager({ rootFolder: pki, disableFileWatchers: true });
    const server = new ua.OPCUAServer({
      host: "127.0.0.1",
      hostname: "127.0.0.1",
      port: 0,
      securityModes: [ua.MessageSecurityMode.None],
      securityPolicies: [ua.SecurityPolicy.None, ua.SecurityPolicy.Basic256Sha256],
      allowAnonymous: false,
      serverCertificateManager: store,
      userCertificateManager: store,
      userManager: {
        isValidUser: (username: string, password: string) => username === login.username && password === login.password,
      },
    });
    await server.initialize();
    const space = server.engine.addressSpace as NonNullable<typeof server.engine.addressSpace>;
    const namespace = space.registerNamespace(SimulatedMixer.NAMESPACE);
    const componentOf = namespace.addObject({
      organizedBy: space.rootFolder.objects,
      browseName: "Mixer",
      nodeId: "s=Mixer",
    });
    const variable = (browseName: string, nodeId: string) =>
      ({ componentOf, browseName, nodeId, dataType: "Double", value: { dataType: "Double", value: 0 } }) as const;
    const readOnly = { accessLevel: "CurrentRead", userAccessLevel: "CurrentRead" };
    let mixer: SimulatedMixer | undefined;
    namespace.addAnalogDataItem({
      ...variable("Speed", "s=Mixer.Speed"),
      engineeringUnits: ua.makeEUInformation("RPM", "rpm", "revolutions per minute"),
      engineeringUnitsRange: { low: 0, high: 1500 },
      acceptValueOutOfRange: true,
      value: {
        get: () => new ua.Variant({ dataType: "Double", value: mixer?.speedRpm ?? 0 }),
        set: ({ value }: { value: number }) => {
          onCommand?.({ t: Date.now(), name: "Mixer.Speed", value });
          if (mixer) mixer.speedRpm = value;
          return ua.StatusCodes.Good;
        },
      },
      minimumSamplingInterval: STEP_MS,
    });
    mixer = new SimulatedMixer(
      server,
      namespace.addVariable({ ...variable("ActualSpeed", "s=Mixer.ActualSpeed"), ...readOnly }),
      Array.from({ length: tags }, (_tag, index) =>
        namespace.addVariable({ ...variable(`Tag${index}`, `s=Tag${index}`), ...readOnly, componentOf: undefined }),
      ),
    );
    await server.start();
    return mixer;
  }

  get url(): string {
    return `opc.tcp://127.0.0.1:${this.server.endpoints[0]?.port}`;
  }

  changeTags(value: number): void {
    for (const tag of this.tags) tag.setValueFromSource({ dataType: "Double", value });
  }

  #step(): void {
    const most = (RPM_A_SECOND * STEP_MS) / 1000;
    if (this.actualRpm === this.speedRpm) return;
    this.actualRpm = Math.min(this.actualRpm + most, Math.max(this.actualRpm - most, this.speedRpm));
    this.actual.setValueFromSource({ dataType: "Double", value: this.actualRpm });
  }

  close(): Promise<void> {
    clearInterval(this.#timer);
    return this.server.shutdown(0);
  }
}
