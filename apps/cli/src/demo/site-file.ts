import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readText } from "@sint/gateway-server";
import { Document, isMap, parseDocument } from "yaml";
import { Halt, must } from "../report.js";
import { MACHINES, type MachineName, type Setting } from "./machines.js";

const SCOPE = ["scopes", "demo"];
const CONFIG = `# The demo site. The demo rewrites the ports when it starts, and keeps other changes.
version: 1
store: data/sint.db
gatewayKey: keys/gateway.key
listen:
  host: 127.0.0.1
  port: 3100
scopes:
  demo:
    issuers: [keys/root.pub]
    operators: [keys/operator-1.pub, keys/operator-2.pub]
    quorum: 2
    names: { demo-agent: keys/agent.pub } # only a name, for operators to read
`;

const textOf = (document: Document) => document.toString({ flowCollectionPadding: false });

/** The demo's `sint.yaml`, with whatever its user has changed in it. */
export class SiteFile {
  readonly path: string;
  readonly #document: Document;

  constructor(private readonly dir: string) {
    this.path = join(dir, "sint.yaml");
    this.#document = parseDocument(existsSync(this.path) ? must(readText(this.path)) : CONFIG);
    if (!this.#document.hasIn(SCOPE) || this.#document.errors.length > 0) {
      throw new Halt("INVALID", `${this.path} is not a demo's, and was left as it is; choose another --dir`);
    }
  }

  /** Leaves in it the entries of these machines alone. Those of the others are set aside until they are next started. */
  choose(chosen: readonly MachineName[]): void {
    const document = this.#document;
    for (const [name, { section }] of Object.entries(MACHINES)) {
      const asidePath = join(this.dir, "devices", `${name}.yaml`);
      const source = parseDocument(existsSync(asidePath) ? must(readText(asidePath)) : section);
      const paths = Object.entries(parseDocument(section).toJS()).flatMap(([key, entries]) =>
        Object.keys(Object(entries)).map((entry) => [key, entry]),
      );
      const present = paths.filter((path) => document.hasIn([...SCOPE, ...path]));
      if (chosen.includes(name as MachineName)) {
        for (const path of paths.filter((each) => !present.includes(each)))
          document.setIn([...SCOPE, ...path], source.getIn(path, true));
        this.save();
        rmSync(asidePath, { force: true });
      } else if (present.length > 0) {
        const aside = new Document({});
        for (const path of present) aside.setIn(path, document.getIn([...SCOPE, ...path], true));
        writeFileSync(asidePath, textOf(aside));
        for (const path of present) document.deleteIn([...SCOPE, ...path]);
      }
    }
    for (const key of ["assets", "brokers"]) {
      const entries = document.getIn([...SCOPE, key]);
      if (isMap(entries)) entries.flow = false;
    }
  }

  set([path, value]: Setting): void {
    this.#document.setIn([...SCOPE, ...path], value);
  }

  save(port?: number): void {
    if (port !== undefined) this.#document.setIn(["listen", "port"], port);
    writeFileSync(this.path, textOf(this.#document));
  }
}
